// Runs a shell command inside a boundary. Nothing runs loose below full access.
import { mkdir } from "node:fs/promises";
import { join } from "node:path";
import which from "which";
import { minimalEnvironment, selfEnvironment } from "../host/environment.ts";
import { runProcess } from "../host/process.ts";
import { childInvocation } from "../host/self.ts";
import { shellQuote } from "../lib/text.ts";
import { exportLines, realSearchPath } from "../members/layers.ts";
import type { Boundary } from "../members/member.ts";
import { advice, Refusal, remedy } from "../rules/core/refusal.ts";

export interface RunOptions {
  signal?: AbortSignal;
  /** Characters kept, from the end. */
  keep?: number;
  onOutput?(text: string): void;
}

export interface RunResult {
  code: number;
  /** Standard output and error, in the order written. */
  output: string;
  /** The signal ended it. */
  stopped: boolean;
}

/** What the helper reads from its standard input. */
export interface SandboxJob {
  boundary: Boundary;
  script: string;
  env: Record<string, string>;
}

/** Comes first in the output of a command that did start, which tells its failure from the sandbox's. */
const STARTED = "\u0006";
/** Where output is cut, the rest of a key would no longer be known for one. */
const CUT_WORD = /^\S{1,400}(?=\s)/;
const LINUX_PACKAGES = { bwrap: "bubblewrap", socat: "socat", rg: "ripgrep" };

/** What this host lacks for a sandbox, with the remedy; null when it has everything. */
export function sandboxLack(): string | null {
  if (Deno.build.os === "darwin") return null;
  if (Deno.build.os !== "linux") return "Moot has no sandbox on this system. Run it under WSL 2.";
  const missing = Object.entries(LINUX_PACKAGES)
    .filter(([program]) => !which.sync(program, { nothrow: true })).map(([, name]) => name);
  if (!missing.length) return null;
  return `The sandbox needs ${missing.join(", ")}. On Debian or Ubuntu: sudo apt install ${
    missing.join(" ")
  }`;
}

/** Runs `command` with bash in the boundary's folder. Refuses when the sandbox cannot start. */
export async function runInBoundary(
  boundary: Boundary,
  command: string,
  { signal, keep = 100_000, onOutput }: RunOptions = {},
): Promise<RunResult> {
  const confined = boundary.level !== "full-access";
  const lack = confined && sandboxLack();
  if (lack) throw new Refusal("unavailable", lack);
  const temporary = join(boundary.scratch, "tmp");
  await mkdir(temporary, { recursive: true });
  const env: Record<string, string> = { ...minimalEnvironment(), GIT_OPTIONAL_LOCKS: "0" };
  // These are set only inside: a checkout on the PATH must not supply what starts the sandbox.
  const inside = { PATH: env.PATH, ...boundary.env, TMPDIR: temporary };
  const script = [
    `cd ${shellQuote(boundary.folder)} || exit`,
    exportLines(inside),
    `printf ${STARTED}`,
    `exec bash --norc -c ${shellQuote(command)} 2>&1`,
  ].join("\n");
  const job: SandboxJob = { boundary, script, env: { ...env, PATH: realSearchPath(env.PATH) } };
  const launch = confined
    ? { ...childInvocation("sandbox"), env: selfEnvironment(), stdin: JSON.stringify(job) }
    : { command: "bash", args: ["--norc", "-c", script], env };
  let started = false;
  const result = await runProcess({
    ...launch,
    signal,
    keep,
    onStdout(text) {
      const fresh = started ? text : text.slice(STARTED.length);
      started = true;
      if (fresh) onOutput?.(fresh);
    },
  });
  if (!started && !result.stopped) throw startFailure(result.stderr);
  const output = result.stdout.startsWith(STARTED)
    ? result.stdout.slice(STARTED.length)
    : result.stdout.replace(CUT_WORD, "");
  return { code: result.code, output, stopped: result.stopped };
}

function startFailure(stderr: string): Refusal {
  const reason = stderr.trim().split("\n").at(-1) || "it gave no reason";
  if (/^Sandbox(ed command| profile)/.test(reason)) {
    return new Refusal(
      "too-large",
      "Too many separate files are withheld for the sandbox to hide. Exclude their folders instead.",
    );
  }
  const mend = /namespace|not permitted|uid map/i.test(reason)
    ? "Allow user namespaces (on Ubuntu 24.04, by an AppArmor profile for bwrap)"
    : advice`Run ${remedy("run", "moot doctor", "doctor")}`;
  return new Refusal("unavailable", advice`The sandbox could not start: ${reason}. ${mend}.`);
}
