// Every boundary that a member can work in: in words, and measured through a meeting's own launcher.
import * as z from "zod";
import { Level } from "../rules/core/workspace.ts";
import { runThrough, SANDBOX_NAMES } from "../workspace/canaries.ts";
import type { Exposure } from "./exposure.ts";
import { type Launch, probe } from "./probe.ts";

export const Target = z.object({
  launcher: z.enum(["moot", "codex", "claude"]),
  level: Level.exclude(["talk"]),
  network: z.boolean(),
});
export type Target = z.infer<typeof Target>;

/** The network is a choice at one level only. */
export const targetOf = ({ launcher, level, network }: Target): Target => ({
  launcher,
  level,
  network: level === "full-access" || (level === "workspace-write" && network),
});

export const targetsOf = (launcher: Target["launcher"]): Target[] => [
  { launcher, level: "read-only", network: false },
  { launcher, level: "workspace-write", network: false },
  { launcher, level: "workspace-write", network: true },
  { launcher, level: "full-access", network: true },
];

export const labelOf = ({ level, network }: Target): string =>
  level === "workspace-write" && network ? `${level} with network` : level;

export function wordsFor({ launcher, level, network }: Target): string {
  if (level === "full-access") {
    return "No boundary: the implementer and the checks can do whatever your account can.";
  }
  if (level === "read-only") {
    return `Commands run in ${SANDBOX_NAMES[launcher]}, offline, and write only to a scratch ` +
      "folder. They read the workspace's repository, the system and your toolchains. Your other " +
      "files, credentials, secret files and Moot's data are hidden.";
  }
  if (!network) return "As read-only, and the implementer can write in its own checkout.";
  return launcher === "moot"
    ? "The implementer and the checks can also reach other hosts, through the sandbox's proxy."
    : "The implementer can also reach the network, this machine's own servers included.";
}

export const launchOf =
  ({ launcher }: Pick<Target, "launcher">): Launch => (boundary, script, signal) =>
    runThrough(launcher, boundary, script, signal);

export function measureExposure(request: Target & { dataDir: string }): Promise<Exposure> {
  const { level, network } = targetOf(request);
  return probe(request.dataDir, { level, network }, launchOf(request));
}
