// A meeting's question and answers, kept beside its segments so that recall need not replay its log.
import { join } from "node:path";
import type { Outline, Passage } from "../../rules/core/outline.ts";

const pathIn = (folder: string): string => join(folder, "search", "gist.json");

/** Its documents stay, without their text. */
export function gistOf({ sessions = [] }: Outline, passages: Passage[]): Passage[] {
  return passages.flatMap((passage) => {
    const { field, ref } = passage;
    if (field === "documents") return { ...passage, text: "" };
    const isAnswer = field === "answer" || sessions.some(({ answerEntry }) => answerEntry === ref);
    return field === "brief" || isAnswer ? passage : [];
  });
}

export const writeGist = (folder: string, gist: Passage[]): Promise<void> =>
  Deno.writeTextFile(pathIn(folder), JSON.stringify(gist));

/** Nothing if it is damaged, or the meeting was indexed by release 0.1.0. */
export const readGist = (folder: string): Promise<Passage[] | undefined> =>
  Deno.readTextFile(pathIn(folder)).then(JSON.parse).catch(() => undefined);
