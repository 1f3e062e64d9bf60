// The repository whose past fixes are reviewed, and what its owner keeps from members.
import { notARepository } from "../change.ts";
import { findRepo, type Repo } from "../git.ts";
import { withMovedFiles } from "../moved.ts";
import { relativePath, workspaceFolder } from "../paths.ts";
import { findConfig } from "../project/find_config.ts";
import { withProjectRules } from "../project/project_rules.ts";
import type { SkipRules } from "../skipping.ts";
import type { PathRules } from "../withheld.ts";

export interface FixSource {
  repo: Repo;
  /** Members see nothing outside it. */
  folder: string;
  /** Its path from the repository's root, which is itself "". */
  subfolder: string;
  rules: PathRules & SkipRules;
}

/** Today's .moot.yaml decides what is withheld, as the old commits may be from before it. */
export async function openFixSource(path: string, dataDir: string): Promise<FixSource> {
  const folder = await workspaceFolder(path, dataDir);
  const repo = await findRepo(folder);
  if (!repo) throw notARepository(folder, "Reviewing past fixes", "Name a repository's folder.");
  const subfolder = relativePath(repo.root, folder);
  const config = await findConfig(folder, repo);
  const rules = withProjectRules({ exclude: [], include: [] }, config, subfolder || undefined);
  return { repo, folder, subfolder, rules: await withMovedFiles(folder, rules) };
}
