// A command gives up what it does not need. Deno can revoke a whole kind, but not narrow one.

const PERMISSIONS = ["read", "write", "net", "run", "env", "sys"] as const;
export type Permission = typeof PERMISSIONS[number];

/** What it takes to start a server again, with this shell's variables. */
export const TO_RESTART: Permission[] = ["read", "write", "run", "env"];

export function holdOnly(kept: Permission[]): void {
  for (const name of PERMISSIONS) if (!kept.includes(name)) Deno.permissions.revokeSync({ name });
}
