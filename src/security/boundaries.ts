// Every boundary that a member can work in: in words, and measured through a meeting's own launcher.
import * as z from "zod";
import { Level } from "../rules/core/workspace.ts";
import { runThrough, SANDBOX_NAMES } from "../workspace/canaries.ts";
import type { Exposure } from "./exposure.ts";
import { probe, type ProbeLaunch } from "./probe.ts";

export const ProbeTarget = z.object({
  launcher: z.enum(["moot", "codex", "claude"]),
  level: Level.exclude(["talk"]),
  network: z.boolean(),
});
export type ProbeTarget = z.infer<typeof ProbeTarget>;

/** The network is a choice at one level only. */
export const targetOf = ({ launcher, level, network }: ProbeTarget): ProbeTarget => ({
  launcher,
  level,
  network: level === "full-access" || (level === "workspace-write" && network),
});

export const targetsOf = (launcher: ProbeTarget["launcher"]): ProbeTarget[] => [
  { launcher, level: "read-only", network: false },
  { launcher, level: "workspace-write", network: false },
  { launcher, level: "workspace-write", network: true },
  { launcher, level: "full-access", network: true },
];

export const labelOf = ({ level, network }: ProbeTarget): string =>
  level === "workspace-write" && network ? `${level} with network` : level;

export function wordsFor({ launcher, level, network }: ProbeTarget): string {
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
  ({ launcher }: Pick<ProbeTarget, "launcher">): ProbeLaunch => (boundary, script, signal) =>
    runThrough(launcher, boundary, script, signal);

export function measureExposure(request: ProbeTarget & { dataDir: string }): Promise<Exposure> {
  const { level, network } = targetOf(request);
  return probe(request.dataDir, { level, network }, launchOf(request));
}
