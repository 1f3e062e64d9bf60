// Chooses past commits that fixed a bug, by their subjects and their size. It only reads.
import { subjectOf } from "../../lib/text.ts";
import type { PastBug } from "../../rules/eval/events.ts";
import { diffSections } from "../../rules/review/diff_sections.ts";
import { git, resolveCommit, splitNames } from "../git.ts";
import { skipReasons } from "../skipping.ts";
import { pathMatcher, withheldBy } from "../withheld.ts";
import { commentMarkOf } from "./comments.ts";
import { bugIn } from "./fix_diff.ts";
import type { FixSource } from "./source.ts";

export const FIX_LIMITS = { commitsSearched: 5000, files: 3, lines: 40 };
const COMMITS_AT_ONCE = 50;

const SAYS_FIX = /\b((bug|hot)?fix(e[sd]|ing)?|bug|regression|crash(es)?)\b/i;
const NOT_A_BUG = new RegExp(
  "^(revert|reapply|merge|fixup|chore|build|refactor|feat|release|bump)\\b|\\b(" + [
    "typos?|spelling|grammar|wording|docs?|documentation|docstrings?|readme|changelog|comments?",
    "(es|py|golangci-)?lint(s|er|ing)?|flake8|ruff|clippy|style|formatting|whitespace|indentation",
    "faster|perf|performance|speed|clean ?up",
    "tests?|ci|coverage|deps|typing|types|type (hint|annotation|check)\\w*|annotations?|mypy|pyright",
  ].join("|") + ")\\b",
  "i",
);

const isAboutTheCode = pathMatcher([
  ..."test tests testing testdata spec specs __tests__ __mocks__ fixtures e2e".split(" "),
  ..."doc docs example examples bench benches benchmarks playground .github".split(" "),
  ..."test.* tests.* test_* test-* *_test.* *-test.* *.test.* *_tests.* conftest.py".split(" "),
  ..."*_spec.* *.spec.* *Test.* *Tests.* *.Tests *.d.ts".split(" "),
]);

const CHANGED_FILE = /(?<added>\d+|-)\t(?<removed>\d+|-)\t(?<path>[^\0]+)/g;
const WHOLE_FILE = "--unified=1000000";
const PLAIN_DIFF = ["--no-renames", "--relative", "--diff-algorithm=myers", "-O/dev/null"];

interface Candidate {
  commit: string;
  subject: string;
}

/** Newest first. A fix that was reverted is none. */
async function candidatesIn({ repo, folder }: FixSource): Promise<Candidate[]> {
  const log = await git(repo, [
    ...["log", "-z", "--encoding=UTF-8", "--min-parents=1", "--no-merges", "--format=%H %s"],
    ...[`--max-count=${FIX_LIMITS.commitsSearched}`, "HEAD", "--"],
    ...folder === repo.root ? [] : ["."],
  ], { cwd: folder });
  const all = splitNames(log).map((line) => {
    const [commit] = line.split(" ", 1);
    return { commit, subject: line.slice(commit.length + 1) };
  });
  const reverted = new Set(all.map(({ subject }) => /^Revert "(.*)"/.exec(subject)?.[1]));
  return all.filter(({ subject }) =>
    SAYS_FIX.test(subject) && !NOT_A_BUG.test(subject) && !reverted.has(subject)
  );
}

/** Each commit's source files, for the commits that changed few lines of few of them. */
async function smallAmong(source: FixSource, commits: string[]): Promise<Map<string, string[]>> {
  const log = await git(
    source.repo,
    ["log", "--no-walk", "-z", "--format=%x00%x00%H", "--numstat", ...PLAIN_DIFF, ...commits, "--"],
    { cwd: source.folder },
  );
  const small = new Map<string, string[]>();
  for (const entry of log.split(/\0\0(?=\w)/)) {
    const files = [...entry.matchAll(CHANGED_FILE)].map(({ groups = {} }) => groups)
      .filter(({ path }) => commentMarkOf(path) && !isAboutTheCode(path));
    // A binary file's count is no number, so its commit is not small.
    const lines = files.reduce((sum, { added, removed }) => sum + +added + +removed, 0);
    if (!files.length || files.length > FIX_LIMITS.files || !(lines <= FIX_LIMITS.lines)) continue;
    small.set(entry.split("\0", 1)[0], files.map(({ path }) => path));
  }
  return small;
}

/** Null if it added, deleted or changed the mode of a file, or changed no code. */
async function changeOf({ repo, folder }: FixSource, commit: string, paths: string[]) {
  const diff = await git(repo, [
    ...["diff", WHOLE_FILE, "--no-color", ...PLAIN_DIFF, `${commit}^`, commit],
    ...["--", ...paths.map((path) => `:(literal)${path}`)],
  ], { cwd: folder });
  // Git can be set to leave the mark off an empty line of context.
  const sections = diffSections(diff.replace(/\n(?=\n)/g, "\n "), paths);
  const lines = sections.flatMap(({ lines }) => lines);
  const isEdit = lines.every(({ kind, text }) =>
    kind !== "header" || /^(index \S+ 100|--- |\+\+\+ )/.test(text)
  );
  const files = sections.map(({ path, lines }) => bugIn(path, lines))
    .filter(({ places }) => places.length);
  const edited = lines.filter(({ kind }) => kind === "added" || kind === "removed");
  const words = JSON.stringify(edited.map(({ kind, text }) => [kind, text]));
  return isEdit && files.length ? { files, words } : null;
}

/** The latest `count` of them, or as many as there are. */
export async function findPastBugs(source: FixSource, count: number): Promise<PastBug[]> {
  const { repo, folder, rules } = source;
  const head = await resolveCommit(repo, "HEAD");
  const candidates = head ? await candidatesIn(source) : [];
  const withheld = withheldBy(rules);
  // By the lines changed, as a fix may have been picked onto several branches.
  const bugs = new Map<string, PastBug>();
  while (candidates.length && bugs.size < count) {
    const some = candidates.splice(0, COMMITS_AT_ONCE);
    const small = await smallAmong(source, some.map(({ commit }) => commit));
    if (!small.size) continue;
    const all = [...small.values()].flat();
    const skipped = await skipReasons({ repo, folder, commit: head }, rules, all);
    for (const { commit, subject } of some) {
      const paths = small.get(commit)?.filter((path) => !skipped.has(path));
      if (bugs.size === count || !paths?.length || paths.some(withheld)) continue;
      const change = await changeOf(source, commit, paths);
      if (!change || bugs.has(change.words)) continue;
      bugs.set(change.words, { commit, subject: subjectOf(subject), files: change.files });
    }
  }
  return [...bugs.values()];
}
