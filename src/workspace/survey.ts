// Admits a folder as a meeting's workspace, and fixes what the record says about it.
import { existsSync } from "node:fs";
import { basename, isAbsolute, join, sep } from "node:path";
import { writes } from "../rules/core/levels.ts";
import type { Convention, ProjectFile } from "../rules/core/project_file.ts";
import { Refusal } from "../rules/core/refusal.ts";
import type { Level, WorkspaceFacts } from "../rules/core/workspace.ts";
import { Gate } from "../security/secrets/gate.ts";
import { type ChangeChoice, notARepository, takeChange } from "./change.ts";
import { authorsWords, messagesSince } from "./commit_log.ts";
import { folderDenials } from "./denials.ts";
import { type DiffFacts, factsOf } from "./diffs.ts";
import { findRepo, type Repo } from "./git.ts";
import { withMovedFiles } from "./moved.ts";
import { expandHome, realLocation, relativePath, within, workspaceFolder } from "./paths.ts";
import { baseOfWork } from "./project/change_base.ts";
import { type ChangeBase, findConfig, withFolderExclusions } from "./project/find_config.ts";
import {
  conventionsOf,
  hideInConfig,
  keptBackBy,
  withProjectRules,
} from "./project/project_rules.ts";
import { keepReviewed } from "./reviewed.ts";
import { type Scan, scanFolder } from "./scan.ts";
import { searchForSecrets, secretPlaces } from "./secret_files.ts";
import { keepHiddenDiff } from "./secret_text.ts";
import type { SkipRules } from "./skipping.ts";
import { keepSnapshot } from "./snapshot.ts";
import { type GitState, gitState } from "./state.ts";
import { keepTarget, type TakenTarget, takeTarget } from "./targets/take.ts";
import { temporaryFolder } from "./trees.ts";
import type { ComparedFacts } from "./uncovered.ts";
import { type PathRules, withheldBy } from "./withheld.ts";
import { workOf } from "./write/checkout.ts";

export interface SurveyRequest extends PathRules, SkipRules {
  path: string;
  /** Moot made the folder among its own checkouts, where no owner's workspace may be. */
  throwaway?: boolean;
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
  /** What the meeting takes from the repository's .moot.yaml. `find` reads that, or refuses. */
  config?(find: () => Promise<ProjectFile | undefined>): Promise<ProjectFile | undefined>;
  /** Those of an earlier survey, where they are to stay. */
  conventions?: Convention[];
}

/** Cut after 120 characters, or after the marker that stands there. */
const LONG_SUBJECT = /^(.{120}(?:[\w-]{0,24}\])?).+/u;
const NO_GIT: GitState = { origin: null, head: null, branch: null, changed: [], log: [] };
const MOST_DESCRIPTION = 12_000;

type LookRequest = Omit<SurveyRequest, "meetingFolder" | "gate">;

/** The owner's rules hold in a target too, and so does what their own folder shows to be secret. */
async function lookAtTarget(taken: TakenTarget, rules: PathRules & SkipRules, own: Scan) {
  const exclude = [...rules.exclude, ...own.encrypted.map((path) => `/${path}`)];
  const moved = await withMovedFiles(taken.folder, { ...rules, exclude });
  return { ...taken, rules: moved, scan: await scanFolder(taken.folder, moved) };
}

/** Reads the folder and takes the change, or refuses. It writes only a target's code, in `work`. */
async function lookAt(request: LookRequest, work: string) {
  const path = request.throwaway
    ? request.path
    : await workspaceFolder(request.path, request.dataDir);
  const typed = {
    ...pathRules(path, request),
    ...request.skip?.length && { skip: patternsIn(path, request.skip) },
    ...request.read?.length && { read: patternsIn(path, request.read) },
  };
  const repo = await findRepo(path);
  const { changed, ...state } = repo ? await gitState(repo, path) : NO_GIT;
  const { head } = state;
  if (writes(request.level)) requireCommit(path, repo, head, changed, request.acknowledge);
  const subfolder = repo && repo.root !== path ? relativePath(repo.root, path) : undefined;
  const choice = request.change?.target;
  if (choice && choice.kind !== "pr" && !repo) {
    throw notARepository(path, "Reviewing changes", "Name a repository's folder.");
  }
  const taken = choice && await takeTarget(choice, { owner: repo, subfolder, work });

  async function under(base?: ChangeBase) {
    const config = request.config && await withFolderExclusions(
      await request.config(() => findConfig(path, repo, base)),
      repo?.root ?? path,
      typed.exclude,
    );
    const ownRules = await withMovedFiles(path, withProjectRules(typed, config, subfolder));
    const ownScan = await scanFolder(path, ownRules);
    const target = taken && await lookAtTarget(taken, ownRules, ownScan);
    const { scan, rules } = target ?? { scan: ownScan, rules: ownRules };
    const change = request.change &&
      await takeChange(request.change, { path, repo, head, changed, rules, scan, target });
    const keptBack = change && keptBackBy(config, typed, subfolder, change.taken, scan);
    if (change && keptBack?.length) change.facts.keptBack = keptBack;
    return {
      path,
      subfolder,
      rules,
      repo,
      changed,
      state,
      ownScan,
      scan,
      target,
      change,
      config,
      base,
    };
  }

  if (taken) return await under({ repo: taken.repo, commit: taken.fork, tip: taken.tip });
  if (!repo || !request.change) return await under();
  const looked = await under(await baseOfWork(request.change, repo, { head, changed }));
  // Only the diff shows that uncommitted work comes to nothing, so that the branch is reviewed.
  const facts = looked.change?.facts;
  const commit = facts?.fork?.commit ?? head;
  if (facts?.whole || commit === looked.base?.commit) return looked;
  return await under(await baseOfWork({ base: facts?.base ?? null }, repo, { head, changed }));
}

/** A change's are its base's, an implementer's those of its start, and any others the folder's. */
async function conventionsIn(
  { path, subfolder, rules, repo, state, scan, change, config, base }: Awaited<
    ReturnType<typeof lookAt>
  >,
  request: LookRequest,
  gate: Gate,
): Promise<Convention[]> {
  const implementing = writes(request.level);
  if (request.conventions || !request.review && !implementing) return request.conventions ?? [];
  const start = repo && implementing ? { repo, commit: state.head } : undefined;
  const root = repo?.root ?? path;
  const diff = change?.taken;
  return await conventionsOf({
    root,
    subfolder,
    base: base ?? start,
    rules,
    config,
    diff,
    scan,
    gate,
  });
}

export interface Foreseen extends Pick<WorkspaceFacts, "config" | "conventions"> {
  diff?: DiffFacts;
  /** For a change: enough to set it against an earlier review. `text` has not passed the gate. */
  unkept?: { facts: ComparedFacts; text: string };
}

/** What a meeting would review, for its preview. Without a change, the folder is not scanned. */
export async function foreseeWorkspace(request: LookRequest): Promise<Foreseen> {
  if (!request.change) {
    // The path may be half typed.
    const path = await workspaceFolder(request.path, request.dataDir).catch(() => null);
    if (!path) return {};
    return { config: await request.config?.(async () => findConfig(path, await findRepo(path))) };
  }
  await using scratch = await temporaryFolder();
  const looked = await lookAt(request, scratch.path);
  const { path, state, rules, config, target, change } = looked;
  const conventions = await conventionsIn(looked, request, new Gate());
  if (!change) return { config, conventions };
  const diff = factsOf(change.taken);
  const facts = {
    path,
    ...state,
    ...rules,
    conventions,
    target: target?.target,
    change: { ...change.facts, diff },
  };
  return { diff, config, conventions, unkept: { facts, text: change.taken.text } };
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
  const conventions = await conventionsIn(looked, request, gate);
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
    ...looked.config && { config: hideInConfig(looked.config, gate) },
    ...conventions.length && { conventions },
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
