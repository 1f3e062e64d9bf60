// Where rules 1 differ from today's. A session closed under them keeps its verdict, so a log that
// names them is replayed with these exceptions until it is resumed or reconvened.
import { type BaseProceeding, nameOf } from "./core/proceeding.ts";
import { firstGroups, firstWordings, groupIn, lumped } from "./jury/groups.ts";
import { type Counting, type Jury, lastWords, present } from "./jury/state.ts";
import { among, distinct, sameWording } from "./jury/wording.ts";

/** The part of a meeting's `Standing` that these need. Importing that would make a cycle. */
interface Attendance {
  seat: string;
  out: string | null;
  unfit: boolean;
  dissenting: boolean;
}

const isUnderRules1 = ({ rules }: Pick<BaseProceeding, "rules">): boolean => rules === 1;

/** A review could be approved with its material unread. */
export const overlooksUnread = isUnderRules1;

/** A review's findings were those of its last draft, which nobody ruled on. */
export const listsOnlyTheDraft = isUnderRules1;

/** A member that forfeited or was dropped was left out of the rest, and out of the consensus. */
export const leavesOutFailedSeats = isUnderRules1;

/** Such a seat was no missing ballot either, unless it was too small for the meeting. */
export const lostItsVote = (meeting: BaseProceeding, { out, unfit }: Attendance): boolean =>
  isUnderRules1(meeting) && !!out && !unfit;

/** What stood in place of needing every seat. */
export function quorumGaps(meeting: BaseProceeding & { standings: Attendance[] }): string[] {
  if (!isUnderRules1(meeting)) return [];
  const out = meeting.standings.filter((standing) => standing.out);
  const seats = meeting.seats.length;
  return [
    ...out.length * 2 >= seats
      ? [`Only ${seats - out.length} of ${seats} seats stayed active.`]
      : [],
    ...out.filter(({ dissenting }) => dissenting)
      .map(({ seat }) => `${nameOf(meeting, seat)} was dropped while disagreeing.`),
  ];
}

/** A member whose objection had been met still had to concede before it could agree. */
export const resolvingNeedsConcession = isUnderRules1;

/** A member that needed information kept the floor open. */
export const waitsOnNeeds = isUnderRules1;

// A jury was counted by its jurors' words: nobody was asked to confirm a group, though one could leave.

const labelIn = (groups: string[][] | null | undefined, words: string): string =>
  groupIn(groups, words)?.[0] ?? words;

/** The wordings that jurors took out of their groups. */
const detached = (jury: Jury): string[] =>
  present(jury).filter((juror) =>
    juror.second?.same === false &&
    (sameWording(juror.first.position, lastWords(juror)) ||
      !among(firstWordings(jury), lastWords(juror)))
  ).map(lastWords);

/** Where the judge lumped everyone together and there was a round two, only equal words counted. */
const blindLabel = (jury: Jury, words: string): string =>
  jury.debate && lumped(jury) ? words : labelIn(jury.grouping?.groups, words);

const judgedLabel = (jury: Jury, words: string): string =>
  labelIn(jury.regrouping?.groups, blindLabel(jury, words));

function labelOfWords(jury: Jury, words: string): string {
  const label = judgedLabel(jury, words);
  return among(detached(jury), words) || among(detached(jury), label) ? words : label;
}

const countByWords = (jury: Jury): Counting => ({
  firstLabel: ({ first }) => blindLabel(jury, first.position),
  finalLabel: (juror) => labelOfWords(jury, lastWords(juror)),
  labelOfWords: (words) => labelOfWords(jury, words),
  heldWords: (juror) => [lastWords(juror)],
  unconfirmed: () => [],
  changedMind(juror) {
    const adopted = lumped(jury) &&
      present(jury).every((each) => sameWording(lastWords(each), firstGroups(jury)[0][0]));
    const before = blindLabel(jury, juror.first.position);
    return !adopted && !sameWording(judgedLabel(jury, lastWords(juror)), before);
  },
  newWordings() {
    const known = [...firstWordings(jury), ...detached(jury)];
    const stated = lumped(jury) ? [] : distinct(present(jury).map(lastWords));
    return stated.filter((words) => !among(known, words));
  },
});

export const formerCounting = (jury: Jury): Counting | null =>
  isUnderRules1(jury) ? countByWords(jury) : null;
