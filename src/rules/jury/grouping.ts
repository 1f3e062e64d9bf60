// Which positions are the same. Only equal words, or the judge, can say so: never an overlap.
import { type Juror, type Jury, lastOpinion, present } from "./state.ts";

/** Equal for positions that differ only in case, spacing, emphasis or a closing full stop. */
export function wordingKey(position: string): string {
  return position.normalize("NFC").toLowerCase().replace(/\s+/g, " ")
    .replace(/(?<![\p{L}\p{N}*_`])([*_`]{1,3})(?=\S)(.+?)(?<=\S)\1(?![\p{L}\p{N}])/gu, "$2")
    .trim().replace(/(?<=[^.])[.。]$/, "");
}

export const sameWording = (a: string, b: string): boolean => wordingKey(a) === wordingKey(b);

const distinct = (positions: string[]): string[] =>
  [...Map.groupBy(positions, wordingKey).values()].map(([first]) => first);

export const firstWordings = (jury: Jury): string[] =>
  distinct(present(jury).map(({ first }) => first!.position));

const firstGroups = (jury: Jury): string[][] =>
  jury.grouping?.groups ?? firstWordings(jury).map((wording) => [wording]);

/** It is unanimous only because the judge says so. */
export const lumped = (jury: Jury): boolean => jury.grouping?.groups?.length === 1;

function newWordings(jury: Jury): string[] {
  const known = firstWordings(jury);
  const stated = jury.jurors.flatMap(({ second }) =>
    second && !second.leaves ? [second.position] : []
  );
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
  return groups?.find((group) => group.some((wording) => sameWording(wording, position)))?.[0] ??
    position;
}

/** The position that a juror is counted under in the blind round. */
export const firstLabel = (jury: Jury, juror: Juror): string =>
  labelIn(jury.grouping?.groups, juror.first!.position);

/** Any juror's wording, as it is counted in the end. */
export function finalLabelOf(jury: Jury, position: string): string {
  // After a lumping, only those who took up the group's own words have confirmed it.
  if (jury.debated && lumped(jury)) return position;
  return labelIn(jury.regrouping?.groups, labelIn(jury.grouping?.groups, position));
}

export function finalLabel(jury: Jury, juror: Juror): string {
  const { position, leaves } = lastOpinion(juror)!;
  if (leaves) return position;
  const label = finalLabelOf(jury, position);
  // One who leaves the group that bears its words takes the words along.
  const taken = jury.jurors.some(({ second }) =>
    second?.leaves && sameWording(second.position, label)
  );
  return taken ? position : label;
}

export function changedMind(jury: Jury, juror: Juror): boolean {
  if (!juror.second) return false;
  const now = labelIn(jury.grouping?.groups, finalLabelOf(jury, juror.second.position));
  return !sameWording(now, firstLabel(jury, juror));
}
