// Documents that the owner attaches to a message, once a meeting has begun.
import type { ShownDocument } from "../../rules/core/document.ts";
import { seated } from "../../rules/core/proceeding.ts";
import type { Meeting } from "../../rules/meeting/state.ts";
import type { Engine } from "../engine.ts";
import { assertSomeoneSees } from "../images.ts";

/** Moves uploads into the meeting's folder, so call it once nothing else can refuse. */
export async function claimEnclosures(
  { attachments, store }: Engine,
  meeting: Meeting,
  ids: string[] = [],
): Promise<ShownDocument[] | undefined> {
  if (!ids.length) return undefined;
  const held = [
    ...meeting.documents,
    ...meeting.waiting.flatMap(({ documents = [] }) => documents),
  ];
  // One whose text was removed keeps its name, and is no reason to refuse another.
  const uploads = await attachments.facts(
    ids,
    held.map((each) => each.problem ? { ...each, problem: null, characters: 0 } : each),
  );
  if (uploads.some(({ images }) => images)) {
    assertSomeoneSees(seated(meeting), [...held, ...uploads]);
  }
  await attachments.claim(ids, store.folder(meeting.id));
  return uploads.map((facts) => ({ ...facts, shownCharacters: facts.characters }));
}
