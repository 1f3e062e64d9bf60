// Which positions are the same. Only equal words, the judge or the jurors can say so: never an overlap.
import { formerCounting } from "../rules_1.ts";
import { countByAnswers } from "./counting.ts";
import { firstGroups, firstWordings } from "./groups.ts";
import { type Counting, isHeard, type Juror, type Jury } from "./state.ts";

export const countingOf = (jury: Jury): Counting => formerCounting(jury) ?? countByAnswers(jury);

/** What the judge is to sort now, or null. A judge that has failed is not asked again. */
export function wordingsToGroup(jury: Jury): string[] | null {
  if (jury.options.length) return null;
  if (!jury.grouping) return firstWordings(jury).length > 1 ? firstWordings(jury) : null;
  const due = jury.debated && !jury.regrouping && jury.grouping.groups;
  const fresh = due ? countingOf(jury).newWordings() : [];
  return fresh.length ? [...firstGroups(jury).map(([label]) => label), ...fresh] : null;
}

/** The judge's groups as wordings, if they use each index exactly once. */
export function partition(jury: Jury, indexes: number[][]): string[][] | null {
  const wordings = wordingsToGroup(jury) ?? [];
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

export const changedMind = (jury: Jury, juror: Juror): boolean =>
  isHeard(juror) && !!juror.second && countingOf(jury).changedMind(juror);
