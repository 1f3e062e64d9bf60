// Admits a folder as a meeting's workspace, and fixes what the record says about it.
import { existsSync } from "node:fs";
import { basename, isAbsolute, join, sep } from "node:path";
import { writes } from "../rules/core/levels.ts";
import { Refusal } from "../rules/core/refusal.ts";
import type { Level, WorkspaceFacts } from "../rules/core/workspace.ts";
import type { Gate } from "../security/secrets/gate.ts";
import { type ChangeChoice, notARepository, takeChange } from "./change.ts";
import { authorsWords, messagesSince } from "./commit_log.ts";
import { folderDenials } from "./denials.ts";
import { type DiffFacts, factsOf } from "./diffs.ts";
import { findRepo, type Repo } from "./git.ts";
import { withMovedFiles } from "./moved.ts";
import { expandHome, realLocation, relativePath, within, workspaceFolder } from "./paths.ts";
import { keepReviewed } from "./reviewed.ts";
import { type Scan, scanFolder } from "./scan.ts";
import { searchForSecrets, secretPlaces } from "./secret_files.ts";
import { keepHiddenDiff } from "./secret_text.ts";
import type { SkipRules } from "./skipping.ts";
import { keepSnapshot } from "./snapshot.ts";
import { type GitState, gitState } from "./state.ts";
import { keepTarget, takeTarget, type TargetChoice, type TargetPlace } from "./targets/take.ts";
import { temporaryFolder } from "./trees.ts";
import { type PathRules, withheldBy } from "./withheld.ts";
import { workOf } from "./write/checkout.ts";

export interface SurveyRequest extends PathRules, SkipRules {
  path: string;
  dataDir: string;
  meetingFolder: string;
  level: Level;
  change: ChangeChoice | null;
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
const MOST_DESCRIPTION = 12_000;

type LookRequest = Omit<SurveyRequest, "meetingFolder" | "gate">;

/** The owner's rules hold in a target too, and so does what their own folder shows to be secret. */
async function lookAtTarget(choice: TargetChoice, place: TargetPlace, rules: PathRules, own: Scan) {
  const taken = await takeTarget(choice, place);
  const exclude = [...rules.exclude, ...own.encrypted.map((path) => `/${path}`)];
  const moved = await withMovedFiles(taken.folder, { ...rules, exclude });
  return { ...taken, rules: moved, scan: await scanFolder(taken.folder, moved) };
}

/** Reads the folder and takes the change, or refuses. It writes only a target's code, in `work`. */
async function lookAt(request: LookRequest, work: string) {
  const path = await workspaceFolder(request.path, request.dataDir);
  const ownRules = await withMovedFiles(path, pathRules(path, request));
  const repo = await findRepo(path);
  const [{ changed, ...state }, ownScan] = await Promise.all([
    repo ? gitState(repo, path) : NO_GIT,
    scanFolder(path, ownRules),
  ]);
  if (writes(request.level)) requireCommit(path, repo, state.head, changed, request.acknowledge);
  const subfolder = repo && repo.root !== path ? relativePath(repo.root, path) : undefined;
  const choice = request.change?.target;
  if (choice && choice.kind !== "pr" && !repo) {
    throw notARepository(path, "Reviewing changes", "Name a repository's folder.");
  }
  const target = choice &&
    await lookAtTarget(choice, { owner: repo, subfolder, work }, ownRules, ownScan);
  const scan = target?.scan ?? ownScan;
  const rules = {
    ...target?.rules ?? ownRules,
    ...request.skip?.length && { skip: patternsIn(path, request.skip) },
    ...request.read?.length && { read: patternsIn(path, request.read) },
  };
  const change = request.change &&
    await takeChange(request.change, {
      path,
      repo,
      head: state.head,
      changed,
      rules,
      scan,
      target,
    });
  return { path, subfolder, rules, repo, changed, state, ownScan, scan, target, change };
}

/** What a meeting would review, for its preview. */
export async function foreseeChange(request: LookRequest): Promise<DiffFacts | undefined> {
  await using scratch = await temporaryFolder();
  const { change } = await lookAt(request, scratch.path);
  return change ? factsOf(change.taken) : undefined;
}

/** A pull request's own words come first, as they say most about what it is for. */
async function messagesOf(choice: ChangeChoice, repo: Repo, fork: string, gate: Gate) {
  if (choice.target?.kind === "staged") return undefined;
  const commits = await messagesSince(repo, fork, gate);
  if (choice.target?.kind !== "pr") return commits;
  return `${authorsWords(choice.target.pull.words, gate, MOST_DESCRIPTION)}\n\n${commits}`;
}

/** Writes in the meeting's folder only once nothing is left to refuse. */
export async function surveyWorkspace(request: SurveyRequest): Promise<WorkspaceFacts> {
  const { dataDir, meetingFolder } = request;
  const looked = await lookAt(request, workOf({ dataDir, meetingId: basename(meetingFolder) }));
  const { path, subfolder, rules, repo, changed, scan, target, change } = looked;
  const folder = target?.folder ?? path;
  const withheld = withheldBy(rules);
  const denyRead = (await folderDenials(folder, rules, scan)).filter((one) => within(folder, one));
  const own = await searchForSecrets(path, looked.ownScan, rules, request.gate);
  const { gate } = own;
  const secrets = target ? await searchForSecrets(folder, scan, rules, gate) : own;
  const reach = { folder, others: [], denyRead, withheld };
  if (target) await keepTarget(target);
  else await keepReviewed(meetingFolder, reach, repo ? changed : scan.files, gate);
  const isCommitted = target && target.target.kind !== "staged";
  const { origin } = looked.state;
  const { head, branch, log } = isCommitted ? await gitState(target.repo, folder) : looked.state;
  const history = target?.repo ?? repo;
  const fork = change?.facts.fork;
  const name = `change-${crypto.randomUUID().slice(0, 8)}.diff`;
  return {
    path,
    ...subfolder && { subfolder },
    origin,
    head,
    branch: branch && gate.hide(branch),
    // Shortened only now, as the gate would not know part of a key.
    log: log.map((line) => gate.hide(line).replace(LONG_SUBJECT, "$1..")),
    dirty: !isCommitted && changed.length > 0,
    ...rules,
    withheld: withheldList(folder, scan.withheld, denyRead),
    secrets: secretPlaces(secrets),
    ...repo && request.review && !target && {
      snapshot: await keepSnapshot(meetingFolder, {
        repo,
        folder: path,
        head,
        withheld: (file) => withheld(file) || scan.encrypted.includes(file),
        gate,
      }),
    },
    ...target && { target: target.target },
    change: change && {
      ...change.facts,
      ...request.change && history && fork &&
        { messages: await messagesOf(request.change, history, fork.commit, gate) },
      diff: await keepHiddenDiff(meetingFolder, name, change.taken, { gate, rules }),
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
