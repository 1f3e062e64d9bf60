// The steps from a request to a first event that all procedures share.
import type { Roster } from "../connections/roster.ts";
import type { SeatChoice } from "../contract/connection.ts";
import type { CouncilView } from "../contract/council.ts";
import { MAX_SEATS } from "../rules/core/defaults.ts";
import type { DocumentFacts } from "../rules/core/document.ts";
import type { Estimate } from "../rules/core/estimate.ts";
import { RULES_VERSION } from "../rules/core/log.ts";
import { isSimulated } from "../rules/core/proceeding.ts";
import { Refusal } from "../rules/core/refusal.ts";
import type { Seat } from "../rules/core/seat.ts";
import type { Settings } from "../rules/core/settings.ts";
import type { Proceeding, ProceedingEvent } from "../rules/procedures.ts";
import { inNewFolder } from "../store/new_folder.ts";
import type { Engine } from "./engine.ts";
import { refuseRemovedPictures } from "./images.ts";

/** Who would sit, on what terms, and what it would take. Making one stores nothing. */
export interface Preview<Terms = Settings> {
  seats: Seat[];
  settings: Terms;
  council: string | null;
  estimate: Estimate;
}

/** The fields of a first event that are its procedure's to give. */
export type Particulars<Event = ProceedingEvent> = Event extends { type: "convened" }
  ? Omit<Event, "type" | "rules" | "id" | "documents">
  : never;

interface Start {
  uploads?: DocumentFacts[];
  /** An earlier proceeding, whose documents this one gets too. */
  from?: Proceeding;
  /** Scripted members speak at a readable pace. */
  paced?: boolean;
}

/** The saved council that applies. Members named outright replace the default one, settings and all. */
export async function councilFor(
  roster: Roster,
  { members, council }: { members?: SeatChoice[]; council?: string | null },
  words: { procedure: string; members: string },
): Promise<CouncilView | null> {
  if (members && (members.length < 2 || members.length > MAX_SEATS)) {
    const needs = `2 to ${MAX_SEATS} ${words.members}, not ${members.length}`;
    throw new Refusal("invalid", `A ${words.procedure} needs ${needs}.`);
  }
  return council === null || members && !council ? null : await roster.council(council);
}

/** Starts a proceeding. `prepare` may fill its folder, or refuse, which leaves nothing behind. */
export function convene(
  { store, history, attachments, scheduler }: Engine,
  { uploads = [], from, paced }: Start,
  prepare: (folder: string) => Particulars | Promise<Particulars>,
): Promise<Proceeding> {
  return inNewFolder(store, async (id, folder) => {
    const particulars = await prepare(folder);
    if (from) {
      await attachments.copy(store.folder(from.id), folder);
      if (!await attachments.kept(folder)) refuseRemovedPictures(from.documents);
    }
    await history.makeRoom({ simulated: isSimulated(particulars.seats) });
    await attachments.claim(uploads.map(({ id }) => id), folder);
    // Listed as shown whole: the first run records any that are shown in part.
    const documents = [...from?.documents ?? [], ...uploads]
      .map((facts) => ({ ...facts, shownCharacters: facts.characters }));
    const event = { type: "convened", rules: RULES_VERSION, id } as const;
    return await scheduler.convene({ ...event, ...particulars, documents }, paced);
  });
}
