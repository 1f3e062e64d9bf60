const BASIC_NAMES = [
  ...["PATH", "HOME", "USER", "LOGNAME", "LANG", "LC_ALL", "TZ", "TMPDIR"],
  ...["SystemRoot", "ComSpec", "PATHEXT", "USERPROFILE", "APPDATA", "LOCALAPPDATA", "TEMP"],
];

/** Those of the named variables that are set. */
export function variables(names: string[]): Record<string, string> {
  return Object.fromEntries(
    names.map((name) => [name, Deno.env.get(name)]).filter(([, value]) => value !== undefined),
  );
}

/** The names of the variables that the owner passes through to members' commands. */
export const passedThrough = (): string[] =>
  (Deno.env.get("MOOT_CLI_ENV_PASSTHROUGH") ?? "").split(/[\s,]+/).filter(Boolean);

/** What a member's program or command may see: the basics, and what the owner passes through. */
export function minimalEnvironment(): Record<string, string> {
  return variables([...BASIC_NAMES, ...passedThrough()]);
}

/** What a child of Moot itself needs in order to start. */
export function selfEnvironment(): Record<string, string> {
  return variables([...BASIC_NAMES, "DENO_DIR", "XDG_CACHE_HOME"]);
}

/** Deno sends even loopback requests, credentials and all, to a proxy that the environment names. */
export function keepLoopbackFromProxies(): void {
  const listed = Deno.env.get("NO_PROXY") ?? Deno.env.get("no_proxy");
  if (listed?.trim() === "*") return;
  Deno.env.set("NO_PROXY", [listed, "localhost,127.0.0.0/8,::1"].filter(Boolean).join(","));
}
