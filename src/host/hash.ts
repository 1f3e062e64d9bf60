/** In hex. A static import would be hoisted out of the bundle's lazy modules and slow every command. */
export const sha256 = (text: string): string =>
  process.getBuiltinModule("node:crypto").hash("sha256", text);
