// Which fields a juror's and the judge's blocks have, and which of them a reply may not contradict.
import { plainWords, unlisted, wordingKey } from "../../rules/jury/wording.ts";
import { Unreadable } from "../blocks.ts";
import type { Deciding } from "../meanings.ts";
import { type ReplyForm, textOf } from "../reply.ts";

const YES_OR_NO: Deciding = { meaning: (value) => `${value}`.toLowerCase() };

/** `chosen` is the option that a wording stands for, if any. */
export function opinionForm(
  options: string[],
  chosen: (wording: string) => string | undefined,
): ReplyForm {
  function meaning(value: unknown): string | undefined {
    const given = textOf(value);
    const isData = typeof value === "object" || typeof value === "number" && options.length > 0;
    return chosen(given) ?? (isData ? undefined : wordingKey(plainWords(given)));
  }
  return {
    fields: ["position", "reasons", "rebuttal", "same"],
    deciding: { position: { meaning, words: options }, same: YES_OR_NO },
  };
}

export const GROUPS_FORM: ReplyForm = {
  fields: ["groups"],
  deciding: { groups: { meaning: (value) => JSON.stringify(value) } },
};

const words = (text: string): string =>
  ` ${text.toLowerCase().match(/[\p{L}\p{N}]+/gu)?.join(" ")} `;

/** A juror that goes on to name another option may have changed to it. */
export function refuseOtherOptionAfter(after: string, position: string, options: string[]): void {
  const rest = words(after).replaceAll(words(unlisted(position)), " ");
  if (
    after.trim() &&
    options.some((other) => other !== position && rest.includes(words(unlisted(other))))
  ) {
    throw new Unreadable("It named another option after its json block. Put the block last.");
  }
}
