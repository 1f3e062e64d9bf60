// How a survey takes in the repository's .moot.yaml and conventions.
import { posix } from "node:path";
import type { Convention, ProjectFile } from "../../rules/core/project_file.ts";
import type { Gate } from "../../security/secrets/gate.ts";
import type { TakenDiff } from "../diffs.ts";
import type { Scan } from "../scan.ts";
import type { SkipRules } from "../skipping.ts";
import { type PathRules, withheldBy } from "../withheld.ts";
import { CONVENTION_NAMES, gatherConventions } from "./conventions.ts";
import type { ChangeBase } from "./find_config.ts";
import { filesInCommit, filesInFolder } from "./project_files.ts";
import { fromSubfolder } from "./root_patterns.ts";

/** The file's patterns add to the owner's. It has no say in `include` or `read`, which win. */
export function withProjectRules<Rules extends PathRules & SkipRules>(
  rules: Rules,
  config: ProjectFile | undefined,
  subfolder: string | undefined,
): Rules {
  const { skip = [], folderExclude = [] } = config ?? {};
  const exclude = [...config?.exclude ?? [], ...folderExclude];
  const both = (own: string[], theirs: string[]) => [
    ...new Set([...own, ...fromSubfolder(theirs, subfolder)]),
  ];
  return {
    ...rules,
    exclude: both(rules.exclude, exclude),
    ...skip.length && { skip: both(rules.skip ?? [], skip) },
    ...subfolder && exclude.length && { excludeAround: exclude },
  };
}

/** What members would have been sent but for the folder's own file. `typed` are the owner's rules. */
export function keptBackBy(
  config: ProjectFile | undefined,
  typed: PathRules,
  subfolder: string | undefined,
  { withheld }: TakenDiff,
  scan: Scan,
): string[] {
  if (!config?.folderExclude) return [];
  const [withIt, without] = [config, { ...config, folderExclude: [] }]
    .map((each) => withheldBy(withProjectRules(typed, each, subfolder)));
  const conventions = scan.withheld
    .filter((path) => CONVENTION_NAMES.includes(posix.basename(path)));
  return [...new Set([...withheld, ...conventions])].filter((path) =>
    withIt(path) && !without(path)
  );
}

/** The patterns of an earlier survey that were the owner's own, for the next survey. */
export function ownPatterns(
  facts: PathRules & SkipRules & { config?: ProjectFile; subfolder?: string },
): Pick<PathRules & SkipRules, "exclude" | "skip"> {
  const theirs = withProjectRules(
    { exclude: [], include: [], skip: [] },
    facts.config,
    facts.subfolder,
  );
  const less = (all: string[], others: string[]) => all.filter((each) => !others.includes(each));
  return {
    exclude: less(facts.exclude, theirs.exclude),
    skip: less(facts.skip ?? [], theirs.skip),
  };
}

interface Surveyed {
  root: string;
  subfolder?: string;
  /** Without one, the conventions are read from the folder. */
  base?: ChangeBase;
  rules: PathRules;
  config?: ProjectFile;
  diff?: TakenDiff;
  scan: Scan;
  gate: Gate;
}

export async function conventionsOf(surveyed: Surveyed): Promise<Convention[]> {
  const { root, subfolder, base, rules, config, diff, scan, gate } = surveyed;
  const source = base
    ? base.commit ? await filesInCommit(base.repo, base.tip ?? base.commit) : null
    : filesInFolder(root);
  const unsent = new Set([
    ...diff?.withheld ?? [],
    ...diff?.skipped?.map(([path]) => path) ?? [],
  ]);
  const files = (diff ?? scan).files.filter((file) => !unsent.has(file));
  const inFolder = withheldBy(rules);
  const around = withheldBy({
    exclude: [...rules.exclude, ...rules.excludeAround ?? []],
    include: [],
  });
  const withheld = (file: string) => {
    const own = posix.relative(`/${subfolder ?? ""}`, `/${file}`);
    return file.split("/").includes(".git") ||
      (own.startsWith("../") ? around(file) : inFolder(own));
  };
  return await gatherConventions({
    source,
    subfolder,
    files,
    isChange: !!diff,
    withheld,
    config,
    gate,
  });
}

/** The file's own words, with a marker in place of each secret. */
export function hideInConfig(config: ProjectFile, gate: Gate): ProjectFile {
  return {
    ...config,
    focus: config.focus && gate.hide(config.focus),
    instructions: config.instructions?.map(({ path, text }) => ({ path, text: gate.hide(text) })),
    dismissals: config.dismissals.map(({ file, quote, reason }) => (
      { file, quote: gate.hide(quote), reason: gate.hide(reason) }
    )),
  };
}
