// A meeting held in memory: the real rules, prompts and reader, with no engine or server.
import { scriptedSeat } from "../../src/members/scripted.ts";
import { compose } from "../../src/prompts/meeting/compose.ts";
import { readMove } from "../../src/prompts/meeting/moves.ts";
import { salvageFindings } from "../../src/prompts/review/salvage.ts";
import { NO_USAGE } from "../../src/rules/core/call.ts";
import { DEFAULT_SETTINGS } from "../../src/rules/core/defaults.ts";
import { RULES_VERSION } from "../../src/rules/core/log.ts";
import { seatOf } from "../../src/rules/core/proceeding.ts";
import { isUndebated } from "../../src/rules/meeting/auto_floor.ts";
import { verdictOf } from "../../src/rules/meeting/verdict.ts";
import { evolve, nextSteps, replay } from "../../src/rules/procedures.ts";
import { newlyRead, partRead } from "../../src/rules/review/coverage.ts";
import { proofsDue } from "../../src/rules/review/ledger.ts";
import { chainHash } from "../../src/store/chain.ts";
import { agreeable, reply } from "./fake_provider/mod.ts";
import { readPrompt } from "./fake_provider/prompt.ts";

export const openingOf = (seat) => `Member ${seat} holds that a single file is enough.`;
export const cited = (entry, seat) => ({ entry, quote: openingOf(seat) });
export const turn = (stance, fields = {}) =>
  reply(`My stance is ${stance}, on reflection.`, { stance, ...fields });
export const ballot = (vote, objections = []) =>
  reply("My ballot.", { vote, reason: `I ${vote}.`, objections });
export const fault = (kind = "final") => ({ fault: { kind, message: `A ${kind} fault.` } });
export const objectTo = (entry, seat) => ({
  entry,
  claim: openingOf(seat),
  condition: "Show a benchmark.",
});

const AGREEABLE = {
  opening: (seat) => reply(openingOf(seat), { risk: "Growth" }),
  floor: () => turn("agree", { answers: cited("e1", "A") }),
  draft: () => reply("Use a single file, and back it up.", { findings: [] }),
  ballot: () => ballot("approve"),
};

export const COMMIT = {
  id: "c".repeat(40),
  branch: "moot/x",
  base: "b".repeat(40),
  diff: { name: "1.diff", sha256: "", characters: 9, files: ["a.ts"], withheld: [] },
};

export class Table {
  log = [];
  asked = [];
  materials = {
    documents: [],
    diffs: new Map([["1.diff", { text: "+ a line\n", path: "/scratch/1.diff" }]]),
  };
  /** The exit code of each check, given the candidate's version. */
  check = () => 0;
  /** Whether a member reads the rest of a diff that was cut short, given its question. */
  opensDiff = () => false;
  /** What Moot finds on looking a finding's quote up. */
  lookUp = ({ line }) => ({ evidence: "verified", line });
  /** The exit codes of a proof, with the change and without it. */
  prove = () => [1, 0];

  /** The floor is `turns` unless given, so that every step is reached. */
  constructor({ seats = 3, seat = () => ({}), first = {}, ...settings } = {}) {
    this.append({
      type: "convened",
      rules: RULES_VERSION,
      procedure: "meeting",
      id: "0123456789ab",
      brief: "Which database?",
      seats: Array.from({ length: seats }, (_, at) => ({
        ...scriptedSeat(at, ""),
        type: "compatible",
        name: `Name${at}`,
        model: `model${at}`,
        family: `family${at}`,
        ...seat(at),
      })),
      settings: { ...DEFAULT_SETTINGS, floor: "turns", ...settings },
      documents: [],
      council: null,
      workspace: null,
      playbook: null,
      review: false,
      from: null,
      ...first,
    });
  }

  get verdict() {
    return verdictOf(this.state);
  }

  append(event) {
    const seq = this.log.length + 1;
    const logged = {
      seq,
      at: seq,
      hash: chainHash(this.log.at(-1)?.hash ?? "", seq, seq, event),
      event,
    };
    this.log.push(JSON.parse(JSON.stringify(logged)));
    this.state = seq === 1 ? replay([logged]) : evolve(this.state, logged);
    return this;
  }

  resume(changes = {}, more = {}) {
    return this.append({ type: "resumed", changes, ...more });
  }

  /** `script({ step, seat, cycle, version, again })` gives a reply, a fault, or nothing to agree. */
  play(script = () => {}, until = () => false) {
    while (!until(this.state) && this.step(script));
    return this;
  }

  step(script, pick = (steps) => steps[0]) {
    if (this.state.status === "queued") return this.append({ type: "started" });
    const steps = nextSteps(this.state);
    if (!steps.length) return false;
    const step = pick(steps);
    if (step.do === "record") return this.append(step.event);
    if (step.do === "call") {
      return this.append({ type: "called", step: step.step, seats: step.seats, parts: step.parts });
    }
    if (step.do === "commit") return this.append({ type: "committed", commit: COMMIT });
    if (step.do === "prove") {
      const results = proofsDue(this.state.ledger).map(({ finding, proof }) => {
        const [exitCode, baseExitCode] = this.prove(proof);
        const { command } = proof;
        return { finding, command, exitCode, baseExitCode, output: "1 failed", notRun: null };
      });
      return this.append({ type: "proved", results });
    }
    if (step.do === "ask") {
      const { seat, part } = step;
      return this.append({ type: "replied", seat, part, ...this.#ask(script, seat, part) });
    }
    const results = this.state.settings.checks.map((command) => (
      { command, exitCode: this.check(this.state.candidate.version), output: "ran", durationMs: 1 }
    ));
    return this.append({ type: "checked", results });
  }

  #ask(script, seat, number) {
    const { batch: { step, slots }, floor, candidate, review } = this.state;
    const { part, correction } = slots.find((slot) =>
      slot.seat === seat && slot.part?.number === number
    );
    const situation = {
      part,
      step,
      seat: seatOf(this.state, seat),
      documentTools: false,
      sandboxedShell: true,
      notes: [],
    };
    const { prompt, unfit, unread, sent } = compose(this.state, this.materials, situation);
    if (unfit) return { prose: "", fault: { kind: "unfit", ...unfit } };
    const again = !!correction;
    const question = {
      step,
      seat,
      cycle: floor.cycles + 1,
      version: candidate?.version,
      again,
      part,
      prompt,
    };
    this.asked.push({
      ...question,
      text: [prompt.system, ...prompt.blocks, prompt.tail].join("\n"),
    });
    const read = review ? readPrompt(this.asked.at(-1).text) : {};
    const answer = script({ ...read, ...question }) ??
      (review ? agreeable(read) : AGREEABLE[step](seat));
    const lookedUp = (finding) => ({ ...finding, found: this.lookUp(finding) });
    const salvage = (text = "") => {
      const findings = review ? salvageFindings(text).map(lookedUp) : [];
      return findings.length ? { salvaged: { findings } } : {};
    };
    if (answer.fault) return { prose: "", usage: NO_USAGE, ...answer, ...salvage(answer.prose) };
    const { prose, move, problem } = readMove(step, review, answer, isUndebated(this.state));
    for (const finding of move?.findings ?? []) finding.found = this.lookUp(finding);
    return {
      prose,
      move,
      usage: NO_USAGE,
      unread,
      read: part
        ? partRead(this.state, part)
        : sent.flatMap(({ diff, files }) =>
          newlyRead(this.state, seat, diff, this.opensDiff(question) ? diff.files : files)
        ),
      fault: problem && { kind: "unreadable", message: problem },
      ...problem && salvage(answer),
    };
  }

  speakers(step) {
    return this.asked.filter((each) => each.step === step).map(({ seat }) => seat).join("");
  }
}

/** A script from answers keyed like "floor B 2" (cycle), "ballot C 1" (version) or "opening A". */
export const scripted = (answers) => ({ step, seat, cycle, version, again }) => {
  const answer = answers[`${step} ${seat} ${step === "floor" ? cycle : version}`] ??
    answers[`${step} ${seat}`];
  return Array.isArray(answer) ? answer[Number(again)] : answer;
};
