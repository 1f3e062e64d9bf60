// How every front says what was taken from a repository's .moot.yaml and its conventions.
import { plural, someNames } from "../lib/format.ts";
import { oneLine, quoted } from "../lib/text.ts";
import type { Convention, ProjectFile } from "../rules/core/project_file.ts";

export const CONFIG_NAMES = [".moot.yaml", ".moot.yml"];
function takenFrom(config: ProjectFile): string {
  const { council, failOn, skip, exclude, checks, focus, instructions, dismissals } = config;
  return [
    council && `council ${quoted(council)}`,
    failOn && `fail on ${failOn}`,
    skip?.length && `skip ${someNames(skip)}`,
    exclude?.length && `exclude ${someNames(exclude)}`,
    checks?.length && `checks ${checks.map(quoted).join(", ")}`,
    focus && "a focus",
    instructions?.length && `instructions for ${someNames(instructions.map(({ path }) => path))}`,
    dismissals.length && plural(dismissals.length, "dismissal"),
  ].filter(Boolean).join("; ");
}

/** How much of it there was room for, or null if all. */
export function describeCut(shown: number, characters: number): string | null {
  if (!characters) return "not readable as text, or too large";
  return shown < characters ? `the first ${shown} of ${characters} characters` : null;
}

export function describeProject(
  { config, conventions = [] }: { config?: ProjectFile; conventions?: Convention[] },
): string[] {
  const taken = config && takenFrom(config);
  const files = conventions.filter(({ about }) => !about).map(({ path, text, characters }) => {
    const cut = describeCut(text.length, characters);
    return cut ? `${path} (${cut})` : path;
  });
  return [
    ...taken ? [`From ${config.commit ? "the base's " : ""}${config.name}: ${taken}`] : [],
    ...config?.folderExclude
      ? [`From this folder's ${config.name}: exclude ${someNames(config.folderExclude)}`]
      : [],
    ...files.length ? [`Conventions: ${someNames(files)}`] : [],
  ].map(oneLine);
}
