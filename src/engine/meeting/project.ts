// Which keys of a repository's .moot.yaml a meeting takes. The request wins over each.
import { exactly } from "../../connections/lookup.ts";
import type { MeetingRequest } from "../../contract/meeting_requests.ts";
import { quoted } from "../../lib/text.ts";
import { writes } from "../../rules/core/levels.ts";
import { barToProjectChecks } from "../../rules/core/project_checks.ts";
import type { ProjectFile } from "../../rules/core/project_file.ts";
import { advice, mootCommand, Refusal } from "../../rules/core/refusal.ts";
import type { Settings } from "../../rules/core/settings.ts";
import type { Engine } from "../engine.ts";

/** The owner's saved council of exactly the name that the file gives. */
export async function projectCouncil(
  { roster }: Engine,
  file?: ProjectFile,
): Promise<string | undefined> {
  if (!file?.council) return undefined;
  const council = exactly(await roster.councils.list(), file.council);
  if (council) return council.id;
  const cause = `${file.name} names the council ${quoted(file.council)}, which you have not saved.`;
  const get = mootCommand("councils import", "FILE");
  throw new Refusal("not-found", advice`${cause} Get it with ${get}, or choose other members.`);
}

interface Occasion {
  request: MeetingRequest;
  /** As they would be without the file. */
  settings: Settings;
  review: boolean;
  isChange: boolean;
  seatsCouncil: boolean;
}

export function takenKeys(file: ProjectFile, occasion: Occasion): ProjectFile {
  const { request, settings, review, isChange, seatsCouncil } = occasion;
  const judgesCode = review || writes(settings.level);
  const hasChecks = judgesCode && !request.settings?.checks && !!file.checks?.length;
  const bar = hasChecks && barToProjectChecks(settings);
  return {
    name: file.name,
    commit: file.commit,
    exclude: file.exclude,
    ...seatsCouncil && { council: file.council },
    ...review && !request.settings?.failOn && { failOn: file.failOn },
    ...isChange && { skip: file.skip },
    ...hasChecks && !bar && { checks: file.checks },
    ...review && !request.focus && { focus: file.focus },
    ...judgesCode && { instructions: file.instructions },
    dismissals: review ? file.dismissals : [],
    warnings: [
      ...file.warnings ?? [],
      ...bar ? [`The checks of ${file.name} do not run ${bar}.`] : [],
    ],
  };
}

/** What a fix keeps of its review's file. `checks` are those that it inherits. */
export function keysForFix(file: ProjectFile, checks: string[]): ProjectFile {
  const { name, commit, exclude, folderExclude, instructions } = file;
  const kept = file.checks?.filter((command) => checks.includes(command));
  return { name, commit, exclude, folderExclude, instructions, checks: kept, dismissals: [] };
}
