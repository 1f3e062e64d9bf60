/** For `catch`, after a call of Deno's or Node's: a missing file gives undefined. */
export function ifMissing(error: unknown): undefined {
  if ((error as { code?: string }).code !== "ENOENT") throw error;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
