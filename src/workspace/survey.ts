// Admits a folder as a meeting's workspace, and fixes what the record says about it.
import { existsSync } from "node:fs";
import { isAbsolute, join, sep } from "node:path";
import { writes } from "../rules/core/levels.ts";
import { advice, flag, Refusal, remedy } from "../rules/core/refusal.ts";
import type { Level, WorkspaceFacts } from "../rules/core/workspace.ts";
import type { Gate } from "../security/secrets/gate.ts";
import { assertFetched, findFork } from "./base.ts";
import { messagesSince } from "./commit_log.ts";
import { folderDenials } from "./denials.ts";
import { type DiffFacts, factsOf, type TakenDiff } from "./diffs.ts";
import { findRepo, hasGit, type Repo } from "./git.ts";
import { withMovedFiles } from "./moved.ts";
import { expandHome, realLocation, relativePath, within, workspaceFolder } from "./paths.ts";
import { keepReviewed } from "./reviewed.ts";
import { type Scan, scanFolder } from "./scan.ts";
import { searchForSecrets, secretPlaces } from "./secret_files.ts";
import { keepHiddenDiff } from "./secret_text.ts";
import { skipReasons, type SkipRules } from "./skipping.ts";
import { keepSnapshot } from "./snapshot.ts";
import { changedRepositories, type GitState, gitState, workSince } from "./state.ts";
import { includedBy, type PathRules, withheldBy } from "./withheld.ts";

export interface SurveyRequest extends PathRules, SkipRules {
  path: string;
  dataDir: string;
  meetingFolder: string;
  level: Level;
  /** The change to review. A null base is uncommitted work. */
  change: { base: string | null } | null;
  /** The owner accepts that uncommitted work is left out of an implementer's checkout. */
  acknowledge: boolean;
  /** Keep the code as it is now, for a review's proofs and fixes. */
  review?: boolean;
  /** A new gate, to be taught the workspace's secrets. */
  gate?: Gate;
}

/** Cut after 120 characters, or after the marker that stands there. */
const LONG_SUBJECT = /^(.{120}(?:[\w-]{0,24}\])?).+/u;
const NO_GIT: GitState = { origin: null, head: null, branch: null, changed: [], log: [] };

type LookRequest = Omit<SurveyRequest, "meetingFolder" | "gate">;

/** Reads the folder and takes the change, or refuses. It writes nothing. */
async function lookAt(request: LookRequest) {
  const path = await workspaceFolder(request.path, request.dataDir);
  const rules = {
    ...await withMovedFiles(path, pathRules(path, request)),
    ...request.skip?.length && { skip: patternsIn(path, request.skip) },
    ...request.read?.length && { read: patternsIn(path, request.read) },
  };
  const repo = await findRepo(path);
  const [{ changed, ...state }, scan] = await Promise.all([
    repo ? gitState(repo, path) : NO_GIT,
    scanFolder(path, rules),
  ]);
  if (writes(request.level)) requireCommit(path, repo, state.head, changed, request.acknowledge);
  const base = request.change?.base || null;
  const change = request.change &&
    await takeChange({ path, repo, base, head: state.head, changed, rules, scan });
  const subfolder = repo && repo.root !== path ? relativePath(repo.root, path) : undefined;
  return { path, subfolder, rules, repo, changed, state, scan, base, change };
}

/** What a meeting would review, for its preview. */
export async function foreseeChange(request: LookRequest): Promise<DiffFacts | undefined> {
  const { change } = await lookAt(request);
  return change ? factsOf(change.taken) : undefined;
}

/** Writes in the meeting's folder only once nothing is left to refuse. */
export async function surveyWorkspace(request: SurveyRequest): Promise<WorkspaceFacts> {
  const { path, subfolder, rules, repo, changed, state, scan, base, change } = await lookAt(
    request,
  );
  const withheld = withheldBy(rules);
  const denyRead = (await folderDenials(path, rules, scan)).filter((one) => within(path, one));
  const reach = { folder: path, others: [], denyRead, withheld };
  const secrets = await searchForSecrets(path, scan, rules, request.gate);
  const { gate } = secrets;
  await keepReviewed(request.meetingFolder, reach, repo ? changed : scan.files, gate);
  const name = `change-${crypto.randomUUID().slice(0, 8)}.diff`;
  return {
    path,
    ...subfolder && { subfolder },
    ...state,
    branch: state.branch && gate.hide(state.branch),
    // Shortened only now, as the gate would not know part of a key.
    log: state.log.map((line) => gate.hide(line).replace(LONG_SUBJECT, "$1..")),
    dirty: changed.length > 0,
    ...rules,
    withheld: withheldList(path, scan.withheld, denyRead),
    secrets: secretPlaces(secrets),
    ...repo && request.review && {
      snapshot: await keepSnapshot(request.meetingFolder, {
        repo,
        folder: path,
        head: state.head,
        withheld: (file) => withheld(file) || scan.encrypted.includes(file),
        gate,
      }),
    },
    change: change && {
      base,
      ...change.span,
      ...repo && change.span &&
        { messages: await messagesSince(repo, change.span.fork.commit, gate) },
      diff: await keepHiddenDiff(request.meetingFolder, name, change.taken, { gate, rules }),
    },
  };
}

/** What the scan found, then whatever else is denied on its account, such as `.git/objects`. */
export function withheldList(folder: string, scanned: string[], denied: string[]): string[] {
  const known = new Set(scanned.map((path) => path.replace(/\/$/, "")));
  const others = denied.map((path) => relativePath(folder, path)).filter((path) =>
    !known.has(path)
  );
  return [...scanned, ...others];
}

/** The owner's patterns, made relative to the workspace. One that would hide nothing is a leak. */
export function pathRules(folder: string, { exclude, include }: PathRules): PathRules {
  return { exclude: patternsIn(folder, exclude), include: patternsIn(folder, include) };
}

const patternsIn = (folder: string, patterns: string[]): string[] =>
  patterns.map((typed) => typed.trim()).filter(Boolean).map((typed) => patternIn(folder, typed));

function patternIn(folder: string, typed: string): string {
  const outside = new Refusal(
    "invalid",
    `${typed} is not inside the workspace. Name a path within it.`,
  );
  const pattern = expandHome(typed).replaceAll(sep, "/");
  const parts = pattern.split("/").filter((part) => part && part !== ".");
  if (!parts.length || parts.includes("..")) throw outside;
  const path = isAbsolute(pattern) ? realLocation(pattern) : null;
  if (path && path !== folder && within(folder, path)) return `/${relativePath(folder, path)}`;
  if (parts.length === 1 || existsSync(join(folder, parts[0]))) return pattern;
  if (path && existsSync(path)) throw outside;
  // In `moot review code/shop --exclude code/shop/plans` the pattern starts where the shell is.
  const start = parts.findIndex((_, at) =>
    at && folder.endsWith(sep + join(...parts.slice(0, at)))
  );
  return start > 0 ? `/${parts.slice(start).join("/")}` : pattern;
}

function notARepository(path: string, need: string, remedy: string): Refusal {
  if (!hasGit()) return new Refusal("unavailable", `${need} needs git. Install it and retry.`);
  return new Refusal(
    "invalid",
    `${need} needs a git repository, and ${path} is not one. ${remedy}`,
  );
}

function requireCommit(
  path: string,
  repo: Repo | null,
  head: string | null,
  changed: string[],
  acknowledged: boolean,
): void {
  if (!repo) throw notARepository(path, "Writing", "Run git init and commit, or use read-only.");
  if (!head) throw new Refusal("invalid", `${path} has no commit to start from. Commit first.`);
  if (!changed.length || acknowledged) return;
  throw new Refusal(
    "needs-confirmation",
    `${path} has uncommitted work, which the drafter's checkout would leave out. ` +
      "Commit it, or accept that with --acknowledge.",
    { changed: changed.slice(0, 20) },
  );
}

interface ChangeRequest extends Pick<GitState, "head" | "changed"> {
  path: string;
  repo: Repo | null;
  base: string | null;
  rules: PathRules & SkipRules;
  scan: Scan;
}

async function takeChange({ path, repo, base, head, changed, rules, scan }: ChangeRequest) {
  if (!repo) throw notARepository(path, "Reviewing changes", "Try another playbook, such as bugs.");
  const fork = base ? await findFork(repo, base) : null;
  if (fork) await assertFetched(repo, fork.commit);
  const apart = await changedRepositories(repo, path, scan.repositories, changed);
  const isWithheld = withheldBy(rules);
  const encrypted = new Set(scan.encrypted);
  const commit = fork?.commit ?? head;
  const work = await workSince(commit, changed, {
    repo,
    folder: path,
    withheld: (file) => encrypted.has(file) || isWithheld(file),
    included: includedBy(rules),
    skipReasons: (paths) => skipReasons({ repo, folder: path, commit }, rules, paths),
  });
  const taken = withRepositories(work, apart);
  if (!taken.files.length) {
    const example = remedy("set", "--base, such as --base main or --base HEAD~1", "base");
    const why = base
      ? advice`nothing has changed since ${fork?.upstream ?? base}. Give an earlier ${flag("base")}`
      : advice`there is no uncommitted work. For commits, give ${example}`;
    throw new Refusal("nothing-to-review", advice`Nothing to review: ${why}.`);
  }
  const uncommitted = changed.length > 0 || apart.length > 0;
  return { taken, span: fork && { fork, uncommitted } };
}

function withRepositories(taken: TakenDiff, folders: string[]): TakenDiff {
  const notes = folders.map((name) =>
    `${JSON.stringify(name)} is another repository. It is new or has changed, and its files are ` +
    "not shown: they need a review of that folder.\n"
  );
  return {
    ...taken,
    text: taken.text + notes.join(""),
    files: [...new Set([...taken.files, ...folders.map((name) => name.slice(0, -1))])],
    withheld: [...new Set([...taken.withheld, ...folders])],
  };
}
