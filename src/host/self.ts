export const CHILD_FLAG = "--child";

/** The jobs that main.ts can run as a child process. */
export type ChildRole = "reader" | "sandbox";

export interface Invocation {
  command: string;
  args: string[];
}

const APP_PERMISSIONS = ["read", "write", "net", "run", "env", "sys"];

/** How to start this same program again, whether it is compiled, bundled or run from source. */
export function selfInvocation(args: string[]): Invocation {
  const command = Deno.execPath();
  if (Deno.build.standalone) return { command, args };
  const project = Deno.mainModule.endsWith(".ts")
    ? ["--config", decodeURIComponent(new URL("deno.json", Deno.mainModule).pathname)]
    : ["--no-config", "--no-lock", "--node-modules-dir=none"];
  const permissions = APP_PERMISSIONS.map((name) => `--allow-${name}`);
  const runtime = ["run", "-q", "--no-prompt", "--unstable-kv", ...project, ...permissions];
  return { command, args: [...runtime, Deno.mainModule, ...args] };
}

export function childInvocation(role: ChildRole, args: string[] = []): Invocation {
  return selfInvocation([CHILD_FLAG, role, ...args]);
}
