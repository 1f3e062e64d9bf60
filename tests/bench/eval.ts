// Real models' recorded blind answers, replayed through the rules; and 1,000 questions end to end.
import { existsSync } from "node:fs";
import { scriptedSeat } from "../../src/members/scripted.ts";
import { readJuryMove } from "../../src/prompts/jury/moves.ts";
import { DEFAULT_LIMITS } from "../../src/rules/core/defaults.ts";
import { RULES_VERSION } from "../../src/rules/core/log.ts";
import { trialOf } from "../../src/rules/eval/scores.ts";
import { creditOf, EQUAL, mean } from "../../src/rules/jury/fitting.ts";
import { propose } from "../../src/rules/jury/proposals.ts";
import { weightFor } from "../../src/rules/jury/weights.ts";
import { replay } from "../../src/rules/procedures.ts";
import { expertAda, writeQuestions } from "../e2e/eval/support.ts";
import { openCourt } from "../e2e/jury/support.ts";
import { says } from "../support/jurors.ts";
import { scratchMoot } from "../support/moot.ts";
import { atOnce, timed } from "./support.ts";

const ANSWERS = "../shared/recorded/answers.csv";
const JURIES = 30;
const SEEN = 200;
const UNSEEN = 2000;
const OPTIONS = [..."ABCDEFGHIJ"];
const SEATS = [0, 1, 2].map((position) => scriptedSeat(position, ""));
const IDS = SEATS.map(({ id }) => id);
const READINGS = new Map(OPTIONS.map((each) => [each, readJuryMove("juror", OPTIONS, says(each))]));
const NO_ANSWER = { prose: "", fault: { kind: "final", message: "No answer was recorded." } };

let seed = 1;
const random = () => seed = seed * 48271 % 2147483647;
const shuffled = (items) =>
  items.map((item) => [random(), item]).sort(([a], [b]) => a - b).map(([, item]) => item);

/** Each question's trial, from an eval whose members reply as the models did. */
function trialsOf(rows, models) {
  const asked = rows.flatMap(({ letters }, index) =>
    [
      { type: "called", step: "juror", seats: IDS },
      ...IDS.map((seat, at) => (
        { type: "replied", seat, ...READINGS.get(letters[models[at]]) ?? NO_ANSWER }
      )),
    ].map((event) => ({ type: "asked", of: "jury", index, event }))
  );
  const convened = {
    type: "convened",
    procedure: "eval",
    rules: RULES_VERSION,
    seats: SEATS,
    members: SEATS.length,
    documents: [],
    questions: rows.map(({ answer }) => ({ question: "?", options: OPTIONS, answer, topic: "" })),
    judge: null,
    debate: false,
    meeting: null,
    settings: DEFAULT_LIMITS,
  };
  const log = [convened, { type: "started" }, ...asked].map((event, seq) => ({
    seq,
    at: 0,
    event,
  }));
  return replay(log).juries.map(({ blind }) => trialOf(blind, IDS, "general"));
}

function oneJury(rows) {
  const models = shuffled([...rows[0].letters.keys()]);
  const trials = trialsOf(shuffled(rows).slice(0, SEEN + UNSEEN), models);
  const lesson = { id: "", kind: "eval", at: 1, trials: trials.slice(0, SEEN) };
  const rules = propose([], [lesson], [], 0)?.rules ?? [];
  const fitted = (voter, topic) => weightFor(rules, voter, topic);
  const score = (credit) => 100 * mean(trials.slice(SEEN).map(credit));
  const alone = (id) =>
    score(({ votes }) => +votes.some(({ voter, side }) => voter === id && !side));
  return {
    vote: score((trial) => creditOf(trial, EQUAL)),
    best: Math.max(...IDS.map(alone)),
    fitted: score((trial) => creditOf(trial, fitted)),
    withQuorum: score((trial) => trial.votes.length > 1 ? creditOf(trial, fitted) : 0),
  };
}

function replayRows() {
  const rows = Deno.readTextFileSync(ANSWERS).trim().split(/\r?\n/).slice(1)
    .map((line) => line.split(",")).map(([, , , answer, ...letters]) => ({ answer, letters }));
  const juries = Array.from({ length: JURIES }, () => oneJury(rows));
  const [vote, best, fitted, withQuorum] = Object.keys(juries[0])
    .map((key) => mean(juries.map((jury) => jury[key])));
  const behind = Math.max(...juries.map((jury) => Math.max(jury.vote, jury.best) - jury.fitted));
  const row = (measure, value, target = "none", met = true) => (
    { measure, value: `${value.toFixed(1)}%`, target, met }
  );
  return [
    row("The plain vote", vote),
    row("The best member", best),
    row("The fitted vote", fitted, "above both", fitted > Math.max(vote, best)),
    row("The same, where a lone answer is no verdict", withQuorum),
    {
      measure: "The fitted vote, at worst, behind the better of the two",
      value: `${behind.toFixed(2)} points`,
      target: "under 1.5",
      met: behind < 1.5,
    },
  ];
}

async function timingRow() {
  await using court = await openCourt({ makeMoot: scratchMoot });
  court.script = (request) => atOnce(expertAda(request));
  const file = writeQuestions(court, 1000);
  let result;
  const ms = await timed(async () => result = await court.run("eval", file, "--yes", "--quiet"));
  return {
    measure: `1,000 questions with instant replies, half of them debated (${result.calls} calls)`,
    value: `${(ms / 1000).toFixed(1)} s`,
    target: "30 s",
    met: result.graded === 1000 && ms < 30_000,
  };
}

export default async function () {
  if (!existsSync(ANSWERS)) console.error("The replay is skipped: there are no recorded answers.");
  return [...existsSync(ANSWERS) ? replayRows() : [], await timingRow()];
}
