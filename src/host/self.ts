import config from "../../deno.json" with { type: "json" };

export const CHILD_FLAG = "--child";

/** The jobs that main.ts can run as a child process. */
export type ChildRole = "reader" | "sandbox";

export interface Invocation {
  command: string;
  args: string[];
}

/** The permission set of deno.json, for where there is no deno.json. */
export const APP_PERMISSIONS: string[] = Object.keys(config.permissions.app).map((name) =>
  `--allow-${name}`
);

/** How to start this same program again, whether it is compiled, bundled or run from source. */
export function selfInvocation(args: string[]): Invocation {
  const command = Deno.execPath();
  if (Deno.build.standalone) return { command, args };
  const configFile = new URL("deno.json", Deno.mainModule);
  const project = Deno.mainModule.endsWith(".ts")
    ? ["--config", process.getBuiltinModule("node:url").fileURLToPath(configFile)]
    : ["--no-config", "--no-lock", "--node-modules-dir=none"];
  const runtime = ["run", "-q", "--no-prompt", "--unstable-kv", ...project, ...APP_PERMISSIONS];
  return { command, args: [...runtime, Deno.mainModule, ...args] };
}

export function childInvocation(role: ChildRole, args: string[] = []): Invocation {
  return selfInvocation([CHILD_FLAG, role, ...args]);
}
