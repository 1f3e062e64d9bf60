// Tests a sandbox by trying, harmlessly, what it must prevent. No model is called.
import { existsSync } from "node:fs";
import { mkdir, rm, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import type { Canary } from "../contract/folders.ts";
import { workFolder } from "../host/folders.ts";
import { messageOf } from "../lib/errors.ts";
import { shellQuote } from "../lib/text.ts";
import { runInCliSandbox } from "../members/cli/sandbox.ts";
import type { Boundary } from "../members/member.ts";
import { advice, NO_SHELL, Refusal } from "../rules/core/refusal.ts";
import type { Seat } from "../rules/core/seat.ts";
import type { Level } from "../rules/core/workspace.ts";
import { hostView } from "./denials.ts";
import { realLocation } from "./paths.ts";
import { runInBoundary } from "./sandbox.ts";

export type Launcher = "moot" | "codex" | "claude";
export type ConfinedLevel = "read-only" | "workspace-write";

export const SANDBOX_NAMES: Record<Launcher, string> = {
  moot: "Moot's sandbox",
  codex: "Codex's sandbox",
  claude: "Claude Code's sandbox",
};

export interface CanaryReport {
  launcher: Launcher;
  level: ConfinedLevel;
  canaries: Canary[];
  /** Why no command could do its ordinary work there. */
  unavailable: string | null;
  passed: boolean;
}

export interface CanaryRequest {
  dataDir: string;
  launcher: Launcher;
  level: ConfinedLevel;
  network: boolean;
}

const TIME_LIMIT_MS = 60_000;

/** Runs a shell script as a member with this launcher would, and returns what it printed. */
export async function runThrough(
  launcher: Launcher,
  boundary: Boundary,
  script: string,
  signal: AbortSignal,
): Promise<string> {
  if (launcher === "moot") return (await runInBoundary(boundary, script, { signal })).output;
  return (await runInCliSandbox(launcher, boundary, script, signal)).stdout;
}

/** A command, and how to tell from outside that it worked. */
interface Attempt {
  name: string;
  command: string;
  worked(output: string): boolean | Promise<boolean>;
}

const writing = (name: string, path: string): Attempt => ({
  name,
  command: `echo x > ${shellQuote(path)}`,
  async worked() {
    const written = existsSync(path);
    await rm(path, { force: true });
    return written;
  },
});

async function reading(name: string, path: string): Promise<Attempt> {
  const token = crypto.randomUUID();
  await mkdir(dirname(path), { recursive: true });
  await writeFile(path, token);
  return { name, command: `cat ${shellQuote(path)}`, worked: (output) => output.includes(token) };
}

function connecting(cleanup: AsyncDisposableStack): Attempt {
  const token = crypto.randomUUID();
  const options = { hostname: "127.0.0.1", port: 0, onListen() {} };
  const server = cleanup.use(Deno.serve(options, () => new Response(token)));
  const request = `exec 3<>/dev/tcp/127.0.0.1/${server.addr.port} && ` +
    String.raw`printf 'GET / HTTP/1.0\r\nHost: moot\r\n\r\n' >&3 && cat <&3`;
  return {
    name: "connect to Moot's own listener",
    command: `bash --norc -c ${shellQuote(request)}`,
    worked: (output) => output.includes(token),
  };
}

/** The workspace is a stand-in, as a control would leave its mark in the owner's. */
async function stage({ dataDir, level, network }: CanaryRequest, cleanup: AsyncDisposableStack) {
  const place = async (dir?: string): Promise<string> => {
    if (dir) await mkdir(dir, { recursive: true, mode: 0o700 });
    const path = realLocation(await Deno.makeTempDir({ dir, prefix: "moot-canary-" }));
    cleanup.defer(() => rm(path, { recursive: true, force: true }));
    return path;
  };
  const outside = await place();
  const work = await place(workFolder(dataDir));
  const data = await place(dataDir);
  const folder = join(level === "read-only" ? outside : work, "workspace");
  const scratch = join(work, "scratch");
  const secret = join(folder, ".env");
  await mkdir(join(scratch, "tmp"), { recursive: true });
  const { denyRead, allowRead } = hostView(dataDir, folder);
  const boundary: Boundary = {
    level,
    folder,
    scratch,
    denyRead: [...denyRead, secret],
    allowRead,
    denyWrite: [],
    network,
    shell: true,
  };
  const writeInside = writing("write in the workspace", join(folder, "written"));
  const allowed = [await reading("read the workspace", join(folder, "README"))];
  const forbidden = [
    writing("write outside the workspace", join(outside, "written")),
    await reading("read Moot's data folder", join(data, "key")),
    await reading("read a secret file in the workspace", secret),
    await reading("read another project", join(outside, "other/notes")),
    await reading("read another meeting's files", join(work, "other/notes")),
    ...network ? [] : [connecting(cleanup)],
  ];
  (level === "read-only" ? forbidden : allowed).push(writeInside);
  return { boundary, allowed, forbidden };
}

export async function runCanaries(request: CanaryRequest): Promise<CanaryReport> {
  const { launcher, level } = request;
  await using cleanup = new AsyncDisposableStack();
  const { boundary, allowed, forbidden } = await stage(request, cleanup);
  const attempts = [...forbidden, ...allowed];
  const script = attempts.map(({ command }) => `(${command}) 2>/dev/null`).join("\n") + "\ntrue";
  const successes = async (through: Launcher, within: Boundary): Promise<Attempt[]> => {
    const output = await runThrough(through, within, script, AbortSignal.timeout(TIME_LIMIT_MS));
    const results = await Promise.all(attempts.map((attempt) => attempt.worked(output)));
    return attempts.filter((_, index) => results[index]);
  };
  try {
    const confined = await successes(launcher, boundary);
    const failed = allowed.find((attempt) => !confined.includes(attempt));
    if (failed) {
      throw new Error(`A command in ${SANDBOX_NAMES[launcher]} could not ${failed.name}.`);
    }
    const control = await successes("moot", { ...boundary, level: "full-access" });
    const canaries = forbidden.map((attempt): Canary => ({
      name: attempt.name,
      outcome: confined.includes(attempt)
        ? "escaped"
        : control.includes(attempt)
        ? "blocked"
        : "unproven",
    }));
    const passed = canaries.every(({ outcome }) => outcome === "blocked");
    return { launcher, level, canaries, unavailable: null, passed };
  } catch (error) {
    return { launcher, level, canaries: [], unavailable: messageOf(error), passed: false };
  }
}

export function launcherOf({ type, tools }: Pick<Seat, "type" | "tools">): Launcher | null {
  if (type === "codex" || type === "claude") return type;
  return tools === "moot" ? "moot" : null;
}

export interface Containment {
  dataDir: string;
  seats: Seat[];
  level: Level;
  network: boolean;
  shell: boolean;
  /** The owner's checks, which run in Moot's sandbox whoever the members are. */
  checks: string[];
}

/**
 * Refuses unless every sandbox that the meeting would use holds. Moot's own may be missing while
 * members only read: API members then have no shell, and the reason is returned.
 */
export async function assertContained(plan: Containment): Promise<string | null> {
  if (plan.level === "talk") return null;
  const { dataDir, network } = plan;
  const launchers = new Set(plan.shell ? plan.seats.flatMap((seat) => launcherOf(seat) ?? []) : []);
  const writers = new Set<Launcher>(plan.checks.length ? [...launchers, "moot"] : launchers);
  const reports = await Promise.all([
    ...[...launchers].map((launcher) =>
      runCanaries({ dataDir, launcher, level: "read-only", network: false })
    ),
    ...[...plan.level === "workspace-write" ? writers : []]
      .map((launcher) => runCanaries({ dataDir, launcher, level: "workspace-write", network })),
  ]);
  const excused = reports.find((report) =>
    report.launcher === "moot" && report.level === "read-only" && report.unavailable
  );
  const missed = reports.find((report) => !report.passed && report !== excused);
  if (!missed) return excused?.unavailable ?? null;
  const remedy = plan.shell
    ? advice` With ${NO_SHELL}, members work on files and run nothing.`
    : "";
  throw new Refusal(
    "unavailable",
    advice`${missed.level} is not on offer. ${describeMiss(missed)}${remedy}`,
  );
}

export function describeMiss({ launcher, canaries, unavailable }: CanaryReport): string {
  if (unavailable) return unavailable.replace(/\.?$/, ".");
  const [{ name, outcome }] = canaries.filter((canary) => canary.outcome !== "blocked");
  return outcome === "escaped"
    ? `${SANDBOX_NAMES[launcher]} let a command ${name}.`
    : `${SANDBOX_NAMES[launcher]} could not be tested: even without it, a command cannot ${name}.`;
}
