// A jury held in memory: the real rules, prompts and reader, with no engine or server.
import { composeForJury } from "../../../src/prompts/jury/compose.ts";
import { readJuryMove } from "../../../src/prompts/jury/moves.ts";
import { NO_USAGE } from "../../../src/rules/core/call.ts";
import { DEFAULT_LIMITS } from "../../../src/rules/core/defaults.ts";
import { seatId } from "../../../src/rules/core/letters.ts";
import { seatOf } from "../../../src/rules/core/proceeding.ts";
import { juryVerdict } from "../../../src/rules/jury/tally.ts";
import { nextSteps } from "../../../src/rules/procedures.ts";
import { jurors } from "../../support/jurors.ts";
import { Table } from "../../support/table.ts";

export class Box extends Table {
  constructor({ seats = 3, weights = [], ...terms } = {}) {
    const jurors = Array.from(
      { length: seats },
      (_, at) => ({ seat: seatId(at), weight: weights[at] ?? 1 }),
    );
    const usual = { question: "Which?", options: [], topic: "general", judge: null, debate: true };
    super({
      seats,
      first: { procedure: "jury", ...usual, settings: DEFAULT_LIMITS, jurors, ...terms },
    });
  }

  get verdict() {
    return juryVerdict(this.state);
  }

  /** Such as `Merge: AB | Wait: C`. */
  get sides() {
    return sidesOf(this.verdict.tally);
  }

  step(script, pick = (steps) => steps[0]) {
    const due = pick(nextSteps(this.state));
    if (due?.do !== "ask") return super.step(script);
    const { seat } = due;
    const { batch: { step }, options } = this.state;
    const { system, blocks, tail } = composeForJury(
      this.state,
      [],
      seatOf(this.state, seat),
      false,
    );
    const request = { step, seat, text: [system, ...blocks, tail].join("\n") };
    this.asked.push(request);
    const answer = script(request);
    const { problem, ...read } = answer.fault ? answer : readJuryMove(step, options, answer);
    const fault = problem && { kind: "unreadable", message: problem };
    return this.append({ type: "replied", seat, prose: "", usage: NO_USAGE, fault, ...read });
  }
}

export const sidesOf = (tally) =>
  tally.sides.map(({ position, seats }) => `${position}: ${seats.join("")}`).join(" | ");

export const hold = (answers, judge, terms) =>
  new Box({ seats: answers.length, ...terms }).play(jurors(answers, judge));
