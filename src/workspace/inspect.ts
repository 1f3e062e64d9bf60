// What the owner should know about a folder before members are let into it.
import { lstat } from "node:fs/promises";
import { join } from "node:path";
import { messageOf, Refusal } from "../rules/refusal.ts";
import {
  type CanaryReport,
  type CanaryRequest,
  describeMiss,
  type Launcher,
  runCanaries,
  SANDBOX_NAMES,
} from "./canaries.ts";
import { folderDenials } from "./denials.ts";
import { locate, readBytes } from "./files.ts";
import { findRepo } from "./git.ts";
import { within, workspaceFolder } from "./paths.ts";
import { scanFolder } from "./scan.ts";
import { measureExposure } from "./security/boundaries.ts";
import type { Exposure } from "./security/exposure.ts";
import { type GitState, gitState } from "./state.ts";
import { pathRules, withheldList } from "./survey.ts";
import { type PathRules, withheldBy } from "./withheld.ts";

/** Documents that members cannot read as files, and can as attachments. */
const BINARY_DOCUMENT = /\.(pdf|docx?|xlsx?|pptx?|od[tsp]|rtf)$/i;
const LISTED = 200;

export interface InspectRequest extends PathRules {
  path: string;
  dataDir: string;
  /** The sandboxes to test. */
  launchers: Launcher[];
}

export interface SandboxReport extends CanaryReport {
  /** The sandbox's name, and what is wrong with it if it did not pass. */
  name: string;
  problem: string | null;
  exposure: Pick<Exposure, "score" | "worst">;
}

export interface Inspection {
  path: string;
  git: (Omit<GitState, "changed" | "log"> & { root: string; changed: number }) | null;
  /** How many files members can read, installed packages aside. */
  files: number;
  withheld: string[];
  documents: { path: string; bytes: number }[];
  /** How many of each are not listed. */
  more: { withheld: number; documents: number };
  sandboxes: SandboxReport[];
}

export async function inspectWorkspace(request: InspectRequest): Promise<Inspection> {
  const { dataDir, launchers } = request;
  const path = await workspaceFolder(request.path, dataDir);
  const rules = pathRules(path, request);
  const trials = launchers.flatMap((launcher) =>
    (["read-only", "workspace-write"] as const).map((level) =>
      trySandbox({ dataDir, launcher, level, network: false })
    )
  );
  const [git, contents, sandboxes] = await Promise.all([
    gitSummary(path),
    contentsOf(path, rules),
    Promise.all(trials),
  ]);
  return { path, git, ...contents, sandboxes };
}

async function trySandbox(request: CanaryRequest): Promise<SandboxReport> {
  const [report, { score, worst }] = await Promise.all([
    runCanaries(request),
    measureExposure(request),
  ]);
  const problem = report.passed ? null : describeMiss(report);
  return { ...report, name: SANDBOX_NAMES[request.launcher], problem, exposure: { score, worst } };
}

async function gitSummary(path: string): Promise<Inspection["git"]> {
  const repo = await findRepo(path);
  if (!repo) return null;
  const { origin, head, branch, changed } = await gitState(repo, path);
  return { root: repo.root, origin, head, branch, changed: changed.length };
}

async function contentsOf(
  folder: string,
  rules: PathRules,
): Promise<Omit<Inspection, "path" | "git" | "sandboxes">> {
  const scan = await scanFolder(folder, rules);
  const denied = (await folderDenials(folder, rules, scan)).filter((path) => within(folder, path));
  const withheld = withheldList(folder, scan.withheld, denied);
  const found = scan.files.filter((path) => BINARY_DOCUMENT.test(path)).sort();
  const documents = await Promise.all(
    found.slice(0, LISTED).map(async (path) => {
      const stats = await lstat(join(folder, path)).catch(() => null);
      return stats?.isFile() ? [{ path, bytes: stats.size }] : [];
    }),
  );
  const beyond = (all: string[]) => Math.max(all.length - LISTED, 0);
  return {
    files: scan.files.length,
    withheld: withheld.slice(0, LISTED),
    documents: documents.flat(),
    more: { withheld: beyond(withheld), documents: beyond(found) },
  };
}

/** The bytes of a document that Inspect lists, for attaching. */
export async function documentBytes(
  typed: string,
  file: string,
  dataDir: string,
  limit: number,
): Promise<Uint8Array> {
  const folder = await workspaceFolder(typed, dataDir);
  const withheld = withheldBy({ exclude: [], include: [] });
  try {
    if (!BINARY_DOCUMENT.test(file)) throw new Error("Members can read it where it is.");
    return await readBytes(locate({ folder, others: [], denyRead: [], withheld }, file), limit);
  } catch (error) {
    throw new Refusal("invalid", `${file} cannot be attached. ${messageOf(error)}`);
  }
}
