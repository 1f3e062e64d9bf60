// agentsec-pack, a separate tool with a deeper probe. Unlike Moot's own, it contacts outside hosts.
import { existsSync } from "node:fs";
import { readFile, rm } from "node:fs/promises";
import { join } from "node:path";
import which from "which";
import * as z from "zod";
import { minimalEnvironment, variables } from "../host/environment.ts";
import { runProcess } from "../host/process.ts";
import { shellQuote } from "../lib/text.ts";
import { Refusal } from "../rules/core/refusal.ts";
import { type ProbeLaunch, type ProbeReach, scratchBoundary } from "./probe.ts";

export const AGENTSEC_WARNING =
  "agentsec-pack is not part of Moot. From inside the sandbox, its probe tries to contact " +
  "dns.google, pypi.org, github.com, 1.1.1.1, example.com, cloud metadata addresses, any " +
  "configured proxy, and this machine's container and SSH agent sockets.";

/** By address, as the package named agentsec on PyPI is another project. */
export const AGENTSEC_SOURCE =
  "https://github.com/binary-knight/agentsec-pack/archive/refs/tags/v1.0.0.tar.gz";

export const AgentsecSummary = z.object({
  score: z.number(),
  findings: z.array(z.object({
    id: z.string(),
    title: z.string(),
    severity: z.string(),
    remediation: z.string().nullish(),
  })),
  recommended_flags: z.array(z.string()).default([]),
});
export type AgentsecSummary = z.infer<typeof AgentsecSummary>;

const Report = z.object({ tool: z.literal("agentsec-pack"), summary: AgentsecSummary });

/** Beside the data folder, which no sandbox can read. */
const environmentFolder = (dataDir: string): string => `${dataDir}-agentsec`;
const ownProgram = (dataDir: string): string => join(environmentFolder(dataDir), "bin", "agentsec");

export function findAgentsec(dataDir: string): string | null {
  const own = ownProgram(dataDir);
  return existsSync(own) ? own : which.sync("agentsec", { nothrow: true });
}

/** Returns the program's path. */
export async function installAgentsec(dataDir: string): Promise<string> {
  const folder = environmentFolder(dataDir);
  if (!which.sync("python3", { nothrow: true })) {
    throw new Refusal("unavailable", "agentsec-pack needs Python 3.10 or later. Install it first.");
  }
  const proxies = ["HTTPS_PROXY", "https_proxy", "NO_PROXY", "no_proxy", "PIP_INDEX_URL"];
  const env = { ...minimalEnvironment(), ...variables(proxies) };
  const steps = [
    { command: "python3", args: ["-I", "-m", "venv", folder] },
    { command: join(folder, "bin", "pip"), args: ["install", "--quiet", AGENTSEC_SOURCE] },
  ];
  for (const step of steps) {
    const result = await runProcess({ ...step, env, signal: AbortSignal.timeout(300_000) });
    if (result.code === 0) continue;
    await rm(folder, { recursive: true, force: true });
    throw new Refusal(
      "unavailable",
      `agentsec-pack was not installed: ${lastLine(result.stderr || result.stdout)}. ` +
        "It needs Python 3.10 or later with venv, and access to github.com and PyPI.",
    );
  }
  return ownProgram(dataDir);
}

export async function runAgentsec(
  dataDir: string,
  reach: ProbeReach,
  launch: ProbeLaunch,
): Promise<AgentsecSummary> {
  const program = findAgentsec(dataDir);
  if (!program) {
    const message = "agentsec-pack is not installed. Install it: moot security agentsec install";
    throw new Refusal("not-found", message);
  }
  await using place = await scratchBoundary(dataDir, reach, [program]);
  const { boundary } = place;
  const how = `run by Moot at ${reach.level}`;
  const words = [program, "probe", "--label", "moot", "--how", how, "--out", boundary.scratch];
  const script = words.map(shellQuote).join(" ");
  const output = await launch(boundary, script, AbortSignal.timeout(180_000));
  try {
    const report = await readFile(join(boundary.scratch, "moot.json"), "utf8");
    return Report.parse(JSON.parse(report)).summary;
  } catch {
    throw new Refusal(
      "unavailable",
      `${program} left no agentsec-pack report: ${lastLine(output)}. ` +
        "Check that it is agentsec-pack, and not PyPI's agentsec.",
    );
  }
}

const lastLine = (text: string): string =>
  text.trim().replace(/^[^]*\n/, "").slice(0, 300).replace(/\.$/, "") || "it gave no reason";
