// What the owner should know about a folder before members are let into it.
import type { Inspection, InspectRequest, SandboxReport } from "../contract/folders.ts";
import { messageOf } from "../lib/errors.ts";
import { Refusal } from "../rules/core/refusal.ts";
import {
  type CanaryRequest,
  describeMiss,
  type Launcher,
  runCanaries,
  SANDBOX_NAMES,
} from "../workspace/canaries.ts";
import { folderDenials } from "../workspace/denials.ts";
import { locate, readBytes } from "../workspace/files.ts";
import { findRepo } from "../workspace/git.ts";
import { withMovedFiles } from "../workspace/moved.ts";
import { relativePath, within, workspaceFolder } from "../workspace/paths.ts";
import { findConfig } from "../workspace/project/find_config.ts";
import { withProjectRules } from "../workspace/project/project_rules.ts";
import { scanFolder } from "../workspace/scan.ts";
import { searchForSecrets, secretPlaces } from "../workspace/secret_files.ts";
import { gitState } from "../workspace/state.ts";
import { pathRules, withheldList } from "../workspace/survey.ts";
import { type PathRules, withheldBy } from "../workspace/withheld.ts";
import { measureExposure } from "./boundaries.ts";

/** Documents that members cannot read as files, and can as attachments. */
const BINARY_DOCUMENT = /\.(pdf|docx?|xlsx?|pptx?|od[tsp]|rtf)$/i;
const LISTED = 2000;

export async function inspectWorkspace(
  request: InspectRequest,
  dataDir: string,
  launchers: Launcher[],
): Promise<Inspection> {
  const path = await workspaceFolder(request.path, dataDir);
  const repo = await findRepo(path);
  const subfolder = repo ? relativePath(repo.root, path) : undefined;
  const rules = withProjectRules(pathRules(path, request), await findConfig(path, repo), subfolder);
  const trials = launchers.flatMap((launcher) =>
    (["read-only", "workspace-write"] as const).map((level) =>
      trySandbox({ dataDir, launcher, level, network: false })
    )
  );
  const [git, contents, sandboxes] = await Promise.all([
    gitSummary(path),
    withMovedFiles(path, rules).then((all) => contentsOf(path, all)),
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
  const { launcher, level, canaries } = report;
  return { name: SANDBOX_NAMES[launcher], level, canaries, problem, exposure: { score, worst } };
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
  const scanning = scanFolder(folder, rules);
  const [scan, all, secrets] = await Promise.all([
    scanning,
    folderDenials(folder, rules, scanning),
    scanning.then((scan) => searchForSecrets(folder, scan, rules)).then(secretPlaces),
  ]);
  const denied = all.filter((path) => within(folder, path));
  const withheld = withheldList(folder, scan.withheld, denied);
  const documents = scan.files.filter((path) => BINARY_DOCUMENT.test(path)).sort();
  const beyond = (all: string[]) => Math.max(all.length - LISTED, 0);
  return {
    files: scan.files.length,
    withheld: withheld.slice(0, LISTED),
    secrets: secrets.slice(0, LISTED),
    documents: documents.slice(0, LISTED),
    more: { withheld: beyond(withheld), secrets: beyond(secrets), documents: beyond(documents) },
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
