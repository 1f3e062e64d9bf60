// Whom each juror is counted with. The judge proposes groups, and the jurors confirm or leave them.
import { firstGroups, groupIn, lumped } from "./groups.ts";
import { type Counting, type HeardJuror, jurorAt, type Jury, lastWords, present } from "./state.ts";
import { among, distinct, sameWording } from "./wording.ts";

/** The position that a juror is asked to confirm, if the judge grouped its words with others. */
export function toConfirm(jury: Jury, seat: string): string | null {
  const { first } = jurorAt(jury, seat);
  const group = first && groupIn(jury.grouping?.groups, first.position);
  return group && group.length > 1 ? group[0] : null;
}

interface Answer {
  seat: string;
  first: string;
  last: string;
  /** The group of its blind words. */
  own: string[];
  /** Its `same`, if it was asked for one. */
  same: boolean | undefined;
}

interface Placed extends Answer {
  /** The group that it ends in. Without one, it is counted by its own words. */
  group: string[] | undefined;
  stays: boolean;
  /** Round two shows that the judge was wrong about it, rather than that it changed its mind. */
  misgrouped: boolean;
}

class CountByAnswers implements Counting {
  readonly #groups: string[][];
  /** Words that a juror stands by, and says do not belong in their group. */
  readonly #takenOut: string[];
  readonly #placed: Placed[];

  constructor(private jury: Jury) {
    this.#groups = firstGroups(jury);
    const answers = present(jury).map((juror) => this.#answerOf(juror));
    this.#takenOut = answers.filter(({ same, own, last }) => same === false && among(own, last))
      .map(({ last }) => last);
    this.#placed = answers.map((answer) => this.#place(answer));
  }

  firstLabel(juror: HeardJuror): string {
    const { first, own, misgrouped } = this.#placeOf(juror);
    if (misgrouped) return first;
    const apart = this.#placed.filter((each) => each.misgrouped).map((each) => each.first);
    return own.find((words) => !among(apart, words)) ?? first;
  }

  finalLabel(juror: HeardJuror): string {
    return this.#labelOf(this.#placeOf(juror));
  }

  labelOfWords(words: string): string {
    if (among(this.#placed.map((each) => this.#labelOf(each)), words)) return words;
    const speaker = this.#placed.find(({ last }) => sameWording(last, words));
    if (speaker) return this.#labelOf(speaker);
    const disowned = this.#placed.some((each) => each.misgrouped && sameWording(each.first, words));
    const group = disowned ? undefined : this.#judgedGroup(words);
    return (group && this.#nameOf(group)) ?? words;
  }

  heldWords(juror: HeardJuror): string[] {
    const { first, last, stays } = this.#placeOf(juror);
    return stays ? [last, first] : [last];
  }

  unconfirmed(jurors: HeardJuror[]): string[] {
    const side = jurors.map((juror) => this.#placeOf(juror));
    if (distinct(side.map(({ last }) => last)).length === 1) return [];
    const grouped = side.filter(({ own, stays }) => stays && own.length > 1);
    const confirming = grouped.filter(({ same, first, last }) =>
      same && !among(this.#takenOut, first) && !among(this.#takenOut, last)
    );
    const vouchedFor = [
      this.#labelOf(side[0]),
      ...confirming.flatMap(({ first, last }) => [first, last]),
    ];
    return side.filter((each) =>
      grouped.includes(each) ? !confirming.includes(each) : !among(vouchedFor, each.last)
    ).map(({ seat }) => seat);
  }

  changedMind(juror: HeardJuror): boolean {
    const { first, last, stays } = this.#placeOf(juror);
    return !stays && !sameWording(first, last);
  }

  newWordings(): string[] {
    return distinct(this.#placed.filter(({ same }) => !same).map(({ last }) => last))
      .filter((words) => !groupIn(this.#groups, words));
  }

  #answerOf(juror: HeardJuror): Answer {
    const first = juror.first.position;
    const own = groupIn(this.#groups, first) ?? [first];
    const same = own.length > 1 ? juror.second?.same : undefined;
    return { seat: juror.seat, first, last: lastWords(juror), own, same };
  }

  #place(answer: Answer): Placed {
    const group = this.#finalGroup(answer);
    const stays = group === answer.own;
    const denies = among(this.#takenOut, answer.first) ||
      (lumped(this.jury) && answer.same === false);
    return { ...answer, group, stays, misgrouped: !stays && denies };
  }

  #placeOf(juror: HeardJuror): Placed {
    return this.#placed[this.#placed.findIndex(({ seat }) => seat === juror.seat)];
  }

  #finalGroup({ own, last, same }: Answer): string[] | undefined {
    // To copy the words of another group is to move there, whatever else the reply says.
    const moved = (groupIn(this.#groups, last) ?? own) !== own;
    if (same && !moved) return own;
    if (among(this.#takenOut, last)) return undefined;
    const judged = this.#judgedGroup(last);
    if (judged && judged !== own) return judged;
    if (same === false) return undefined;
    return own.length > 1 ? own : judged;
  }

  /** The group that words fall in, by either of the judge's sortings. */
  #judgedGroup(words: string): string[] | undefined {
    const regrouped = groupIn(this.jury.regrouping?.groups, words);
    return groupIn(this.#groups, regrouped?.[0] ?? words) ?? regrouped;
  }

  /** A group goes by words that one of its jurors stands by, and that nobody has taken out of it. */
  #nameOf(group: string[]): string | undefined {
    const held = this.#placed.filter((each) => each.group === group)
      .map(({ first, last, stays }) => stays ? first : last);
    return [...group.filter((words) => among(held, words)), ...held]
      .find((words) => !among(this.#takenOut, words));
  }

  #labelOf({ group, first, last }: Placed): string {
    return group ? this.#nameOf(group) ?? first : last;
  }
}

export const countByAnswers = (jury: Jury): Counting => new CountByAnswers(jury);
