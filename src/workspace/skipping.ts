// Which changed files are summarised instead of sent, and why.
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { git, type Repo } from "./git.ts";
import { pathMatcher } from "./withheld.ts";

const LOCK_FILES = [
  ...["package-lock.json", "npm-shrinkwrap.json", "yarn.lock", "pnpm-lock.yaml", "bun.lock"],
  ...["deno.lock", "Cargo.lock", "go.sum", "go.work.sum", "Gopkg.lock", "glide.lock"],
  ...["poetry.lock", "Pipfile.lock", "uv.lock", "pdm.lock", "pixi.lock", "conda-lock.yml"],
  ...["pylock.toml", "Gemfile.lock", "composer.lock", "mix.lock", "pubspec.lock", "flake.lock"],
  ...["Podfile.lock", "Package.resolved", "packages.lock.json", "paket.lock", "*.lockfile"],
  ...[".terraform.lock.hcl", "Chart.lock", "renv.lock", "stack.yaml.lock", "MODULE.bazel.lock"],
];

/** A deeper `vendor` may be an app's own code about vendors, and reading too much is the safer error. */
const KINDS = Object.entries({
  "lock file": LOCK_FILES,
  "minified": ["*.min.js", "*.min.mjs", "*.min.css", "*-min.js", "*-min.css"],
  "generated": [
    ...["*.js.map", "*.mjs.map", "*.css.map", "*.pb.go", "*.pb.cc", "*.pb.h", "*_pb2.py"],
    ...["*_pb2.pyi", "*_pb2_grpc.py", "*_pb.js", "*.g.dart", "*.freezed.dart", "*.Designer.cs"],
    ...["zz_generated.*.go", "__generated__", ".pnp.cjs", "/dist"],
  ],
  "vendored": [
    ...["/vendor", "/Pods", "node_modules", "bower_components", "third_party", "third-party"],
    ...["**/assets/vendor", "**/static/vendor", "**/public/vendor", "**/.yarn/releases"],
  ],
}).map(([reason, patterns]) => ({ reason, matches: pathMatcher(patterns) }));

export interface SkipRules {
  skip?: string[];
  /** These win over `skip`, names and attributes. */
  read?: string[];
  include: string[];
}

interface Base {
  repo: Repo;
  folder: string;
  /** Null before the first commit. */
  commit: string | null;
}

/** The reason for each of `paths` that is skipped. */
export async function skipReasons(
  base: Base,
  { skip = [], read = [], include }: SkipRules,
  paths: string[],
): Promise<Map<string, string>> {
  const wanted = pathMatcher([...read, ...include]);
  const unwanted = pathMatcher(skip);
  const marks = await linguistMarks(base, paths);
  const reasonFor = (path: string): string | null | undefined => {
    if (wanted(path)) return null;
    if (unwanted(path)) return "on request";
    return marks.has(path) ? marks.get(path) : KINDS.find(({ matches }) => matches(path))?.reason;
  };
  const reasons = new Map<string, string>();
  for (const path of paths) {
    const reason = reasonFor(path);
    if (reason) reasons.set(path, reason);
  }
  return reasons;
}

/**
 * A reason, or null where a mark is unset. Only the base is asked, so that a change cannot mark its
 * own files. Git before 2.40 can read a commit's attributes only from an index.
 */
async function linguistMarks({ repo, folder, commit }: Base, paths: string[]) {
  const marks = new Map<string, string | null>();
  if (!commit) return marks;
  const scratch = await mkdtemp(join(tmpdir(), "moot-index-"));
  try {
    const env = { GIT_INDEX_FILE: join(scratch, "index") };
    await git(repo, ["read-tree", commit], { env });
    const query = ["check-attr", "--cached", "--stdin", "-z"];
    const answer = await git(repo, [...query, "linguist-generated", "linguist-vendored"], {
      cwd: folder,
      env,
      stdin: `${paths.join("\0")}\0`,
    });
    for (const [, path, kind, value] of answer.matchAll(/([^\0]+)\0linguist-(\w+)\0([^\0]*)\0/g)) {
      if (value === "unspecified") continue;
      const unset = value === "unset" || value === "false";
      marks.set(path, unset ? marks.get(path) ?? null : `${kind}, by .gitattributes`);
    }
    return marks;
  } finally {
    await rm(scratch, { recursive: true });
  }
}
