// From the fields of a request that name a change to what the survey takes.
import type { MeetingRequest } from "../../contract/meeting_requests.ts";
import { writes } from "../../rules/core/levels.ts";
import { advice, flag, mootCommand, Refusal } from "../../rules/core/refusal.ts";
import type { Level, WorkspaceFacts } from "../../rules/core/workspace.ts";
import type { ChangeChoice } from "../../workspace/change.ts";
import { findRepo } from "../../workspace/git.ts";
import { workspaceFolder } from "../../workspace/paths.ts";
import type { TargetChoice } from "../../workspace/targets/take.ts";

type Folder = NonNullable<MeetingRequest["workspace"]>;

const SELECTORS = ["base", "staged", "commit", "range", "pr"] as const;

/** An empty base means none, as in 0.1.0. Any other empty field is refused further on. */
const selectorsIn = (folder: Folder) =>
  SELECTORS.filter((name) =>
    name === "base" || name === "staged" ? folder[name] : folder[name] !== undefined
  );

export const namesChange = (folder?: Folder): boolean =>
  !!folder && (selectorsIn(folder).length > 0 || !!folder.files?.length);

/** An implementer starts from the owner's own commit, which is not the code that a target names. */
export function assertReadOnly(hasTarget: boolean, level: Level): void {
  if (!hasTarget || !writes(level)) return;
  throw new Refusal(
    "invalid",
    advice`A review of staged changes, commits or a pull request only reads. Leave out ${
      flag("level")
    }, and then run ${mootCommand("fix", "ID")}.`,
  );
}

async function pullRequestChoice(path: string, typed: string): Promise<TargetChoice> {
  const { openGitHub } = await import("../../integrations/github/client.ts");
  const { findPullRequest } = await import("../../integrations/github/pull_requests.ts");
  const { remotesOf } = await import("../../workspace/targets/pull_request.ts");
  const repo = await findRepo(path);
  const pull = await findPullRequest(await openGitHub(), typed, repo ? await remotesOf(repo) : []);
  return { kind: "pr", pull };
}

async function targetIn(folder: Folder, dataDir: string): Promise<TargetChoice | undefined> {
  const { path, staged, index, commit, range, pr } = folder;
  if (staged) return { kind: "staged", index };
  if (commit !== undefined) return { kind: "commit", revision: commit.trim() };
  if (range !== undefined) return { kind: "range", revision: range.trim() };
  if (pr !== undefined) {
    return await pullRequestChoice(await workspaceFolder(path, dataDir), `${pr}`);
  }
}

export async function chooseChange(
  folder: Folder,
  level: Level,
  dataDir: string,
): Promise<ChangeChoice> {
  const [first, second] = selectorsIn(folder);
  if (second) {
    throw new Refusal(
      "invalid",
      advice`${flag(first)} and ${flag(second)} each name a change to review. Give one of them.`,
    );
  }
  assertReadOnly(!!first && first !== "base", level);
  const target = await targetIn(folder, dataDir);
  return { base: folder.base || null, target, paths: folder.files, open: !first };
}

/** What a follow-up reviews: the index or the pull request as it is now. None for commits, which stay. */
export async function targetAgain(
  { path, target, change }: WorkspaceFacts,
): Promise<TargetChoice | undefined> {
  if (target?.pullRequest) return await pullRequestChoice(path, target.pullRequest.url);
  return target?.kind === "staged" ? { kind: "staged", since: change?.fork?.commit } : undefined;
}
