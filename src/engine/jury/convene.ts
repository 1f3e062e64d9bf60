// From a request to a jury's first event.
import type { Roster } from "../../connections/roster.ts";
import { findSeat } from "../../connections/seats.ts";
import type { JuryDraft, JuryRequest } from "../../contract/jury_requests.ts";
import type { JuryPreview } from "../../contract/previews.ts";
import type { Estimate } from "../../rules/core/estimate.ts";
import { seatId } from "../../rules/core/letters.ts";
import { assertLimitsHold } from "../../rules/core/limits.ts";
import { advice, flag, Refusal } from "../../rules/core/refusal.ts";
import { resolveLimits } from "../../rules/core/resolve_settings.ts";
import type { Seat } from "../../rules/core/seat.ts";
import { guessTopic, topicName } from "../../rules/jury/topics.ts";
import { parseRule, weightFor } from "../../rules/jury/weights.ts";
import { findWording, wordingKey } from "../../rules/jury/wording.ts";
import type { Proceeding } from "../../rules/procedures.ts";
import { convene, councilFor } from "../convene.ts";
import { documentTokens } from "../documents.ts";
import type { Engine } from "../engine.ts";
import { assertSomeoneSees, imageWarnings } from "../images.ts";
import { simulatedOptions, simulatedSeats } from "./demo.ts";
import { estimateJury, juryBudget } from "./estimate.ts";
import type { Learning } from "./learning.ts";

type JuryEngine = Engine & { learning: Learning };

type Panel = Omit<JuryPreview, "seats" | "topic" | "weights" | "estimate"> & {
  warnings: string[];
};

export async function panelOf(roster: Roster, request: JuryDraft): Promise<Panel> {
  const { members, demo } = request;
  if (demo) {
    if (members || request.council || request.judge || request.via) {
      throw new Refusal(
        "invalid",
        "A simulated jury has scripted jurors. Leave out the members, or --demo.",
      );
    }
    return {
      jurors: simulatedSeats(),
      judge: null,
      debate: request.debate ?? true,
      via: undefined,
      council: null,
      settings: resolveLimits({ request: request.limits }),
      warnings: [],
    };
  }
  const council = await councilFor(roster, request, { procedure: "jury", members: "jurors" });
  const wanted = { ...council?.jury, ...request };
  const via = wanted.via ?? undefined;
  const choices = members ?? council?.members ??
    (await roster.defaultChoices("jury")).map(({ connection }) => ({ connection }));
  const jurors = await roster.seat(choices.map((choice) => ({ ...via && { via }, ...choice })));
  // The first juror already gets the question, so it can stand in for a judge that was removed.
  const saved = request.judge === undefined && council?.jury?.judge;
  const gone = saved && (await roster.connections.names()).get(saved);
  const lacksJudge = gone && gone.removed;
  const [judge] = wanted.judge && !lacksJudge
    ? await roster.seat([{ connection: wanted.judge, via }])
    : [];
  return {
    jurors,
    judge: judge
      ? jurors.find((seat) => seat.connectionId === judge.connectionId) ??
        { ...judge, id: seatId(jurors.length) }
      : null,
    debate: wanted.debate ?? true,
    via,
    council: council?.name ?? null,
    settings: resolveLimits({ council: council?.settings, request: request.limits }),
    warnings: lacksJudge
      ? [`The council's judge, ${gone.name}, was removed, so the first juror judges.`]
      : [],
  };
}

async function weigh(
  learning: Learning,
  jurors: Seat[],
  topic: string,
  given: string[],
): Promise<{ seat: string; weight: number }[]> {
  const rules = await learning.rules();
  const weights = new Map(jurors.map((seat) => [seat, weightFor(rules, seat.model, topic)]));
  for (const rule of given.map((text) => parseRule(text, topic))) {
    if (rule.topic !== topic) {
      throw new Refusal(
        "invalid",
        advice`That weight is for ${rule.topic}, and this question's topic is ${topic}. Set ${
          flag("topic")
        }, or leave the topic out: "${rule.juror} | ${rule.multiplier}".`,
      );
    }
    const byModel = jurors.filter((seat) => seat.model === rule.juror);
    const seats = byModel.length ? byModel : [findSeat(jurors, rule.juror.toLowerCase(), "juror")];
    for (const seat of seats) weights.set(seat, rule.multiplier);
  }
  return [...weights].map(([{ id }, weight]) => ({ seat: id, weight }));
}

/** Its seats are the jurors, then a judge who is not one of them. */
export async function previewJury(
  { roster, learning, attachments }: JuryEngine,
  draft: JuryDraft,
): Promise<JuryPreview> {
  const { warnings: ofPanel, ...panel } = await panelOf(roster, draft);
  const { jurors, judge } = panel;
  const { question = "", options = [] } = draft;
  const topic = draft.topic
    ? topicName(draft.topic)
    : guessTopic(question, await learning.topics());
  const weights = await weigh(learning, jurors, topic, draft.weights ?? []);
  const seats = judge && !jurors.includes(judge) ? [...jurors, judge] : jurors;
  const uploads = await attachments.facts(draft.attachments ?? []);
  const agenda = { ...panel, question, options, seats, documents: uploads };
  const estimate = estimateJury(agenda, documentTokens(uploads, juryBudget(agenda)));
  const warnings = [...ofPanel, ...estimate.warnings, ...imageWarnings(jurors, uploads)];
  return { ...panel, topic, weights, seats, estimate: { ...estimate, warnings } };
}

/** The option that the owner expects to win. Without options, it is the words as given. */
function expectedOf(options: string[], given: string | undefined): string | undefined {
  if (given === undefined || !options.length) return given;
  const option = findWording(options, given);
  if (option) return option;
  const choices = options.map((each) => JSON.stringify(each)).join(", ");
  throw new Refusal(
    "invalid",
    `The expected ${JSON.stringify(given)} is not one of the options: ${choices}.`,
  );
}

export async function conveneJury(
  engine: JuryEngine,
  request: JuryRequest,
): Promise<{ state: Proceeding; estimate: Estimate }> {
  const { question, demo, options: given = [] } = request;
  if (given.length === 1 || new Set(given.map(wordingKey)).size < given.length) {
    throw new Refusal("invalid", "Give two or more different options, or none.");
  }
  const options = demo && !given.length ? simulatedOptions(question) : given;
  const expect = expectedOf(options, request.expect);
  const preview = await previewJury(engine, request);
  const { seats, judge, debate, council, topic, weights, settings } = preview;
  const uploads = await engine.attachments.facts(request.attachments ?? []);
  assertSomeoneSees(preview.jurors, uploads);
  assertLimitsHold(seats, settings);
  await engine.roster.assertReady(seats);
  const state = await convene(engine, { uploads, paced: demo === "paced" }, () => ({
    procedure: "jury",
    question,
    topic,
    seats,
    debate,
    settings,
    council,
    options,
    expect,
    jurors: weights,
    judge: judge?.id ?? null,
  }));
  return { state, estimate: preview.estimate };
}
