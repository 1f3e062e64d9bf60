// Which positions are the same. Only equal words, or the judge, can say so: never an overlap.
import { normalize } from "../unicode.ts";
import { type Juror, type Jury, lastOpinion, present } from "./state.ts";

const EMPHASIS =
  /([*_`]{1,3})(?<![\p{L}\p{N}*_`]\1)(?=\S)((?:(?!\1).)+)(?<=\S)\1(?![\p{L}\p{N}])/gu;

/** Equal for positions that differ only in case, spacing, emphasis or a closing full stop. */
export function wordingKey(position: string): string {
  return normalize(position, "NFC").toLowerCase().replace(/\s+/g, " ")
    .replace(EMPHASIS, "$2")
    .trim().replace(/(?<=[^.])[.。]$/, "");
}

export const sameWording = (a: string, b: string): boolean => wordingKey(a) === wordingKey(b);

const among = (wordings: string[], position: string): boolean =>
  wordings.map(wordingKey).includes(wordingKey(position));

const distinct = (positions: string[]): string[] =>
  [...Map.groupBy(positions, wordingKey).values()].map(([first]) => first);

export const firstWordings = (jury: Jury): string[] =>
  distinct(present(jury).map(({ first }) => first!.position));

const firstGroups = (jury: Jury): string[][] =>
  jury.grouping?.groups ?? firstWordings(jury).map((wording) => [wording]);

/** It is unanimous only because the judge says so. */
export const lumped = (jury: Jury): boolean => jury.grouping?.groups?.length === 1;

/** The wordings that jurors took out of their groups. To copy another juror's words is only to move. */
function detached(jury: Jury): string[] {
  const known = new Set(firstWordings(jury).map(wordingKey));
  return present(jury).flatMap(({ first, second }) => {
    if (!second?.leaves) return [];
    const own = sameWording(first!.position, second.position);
    return own || !known.has(wordingKey(second.position)) ? [second.position] : [];
  });
}

function newWordings(jury: Jury): string[] {
  const known = firstWordings(jury);
  const left = detached(jury);
  const stated = present(jury).map((juror) => lastOpinion(juror)!.position)
    .filter((position) => !among(left, position));
  return distinct([...known, ...stated]).slice(known.length);
}

/** What the judge is to sort now, or null. A judge that has failed or lumped is not asked again. */
export function wordingsToGroup(jury: Jury): string[] | null {
  if (jury.options.length) return null;
  if (!jury.grouping) return firstWordings(jury).length > 1 ? firstWordings(jury) : null;
  const due = jury.debated && !jury.regrouping && jury.grouping.groups && !lumped(jury);
  const fresh = due ? newWordings(jury) : [];
  return fresh.length ? [...firstGroups(jury).map(([label]) => label), ...fresh] : null;
}

/** The judge's groups as wordings, if they use each index exactly once. */
export function partition(jury: Jury, indexes: number[][]): string[][] | null {
  const wordings = wordingsToGroup(jury)!;
  const groups = indexes.filter((group) => group.length).map((group) =>
    group.toSorted((a, b) => a - b)
  );
  const used = groups.flat().sort((a, b) => a - b);
  if (used.length !== wordings.length || used.some((index, at) => index !== at)) return null;
  // The second sorting places new wordings. It may not join what the first kept apart.
  const settled = jury.grouping ? firstGroups(jury).length : 0;
  if (groups.some((group) => group[1] < settled)) return null;
  return groups.map((group) => group.map((index) => wordings[index]));
}

function labelIn(groups: string[][] | null | undefined, position: string): string {
  return groups?.find((group) => among(group, position))?.[0] ?? position;
}

/** A judge's word alone makes no jury unanimous: where the jurors can be asked, they must confirm it. */
const onlyWordsCount = (jury: Jury): boolean => jury.debate && lumped(jury);

/** The position that a wording is counted under in the blind round. */
export const firstLabel = (jury: Jury, position: string): string =>
  onlyWordsCount(jury) ? position : labelIn(jury.grouping?.groups, position);

const judgedLabel = (jury: Jury, position: string): string =>
  labelIn(jury.regrouping?.groups, firstLabel(jury, position));

/** The position that a wording is counted under in the end. */
export function finalLabel(jury: Jury, position: string): string {
  const label = judgedLabel(jury, position);
  const left = detached(jury);
  // One who leaves the group that bears its words takes the words along, and the group dissolves.
  return among(left, position) || among(left, label) ? position : label;
}

export function changedMind(jury: Jury, { first, second }: Juror): boolean {
  if (!first || !second) return false;
  const confirmed = lumped(jury) &&
    present(jury).every((juror) =>
      sameWording(lastOpinion(juror)!.position, jury.grouping!.groups![0][0])
    );
  return !confirmed &&
    !sameWording(judgedLabel(jury, second.position), firstLabel(jury, first.position));
}
