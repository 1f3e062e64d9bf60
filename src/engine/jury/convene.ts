// From a request to a jury's first event, and what the owner can do with one afterwards.
import * as z from "zod";
import { findSeat } from "../../connections/seats.ts";
import type { JuryDraft, JuryRequest } from "../../contract/jury_requests.ts";
import type { ResumeRequest } from "../../contract/meeting_requests.ts";
import { DEFAULT_LIMITS, MAX_SEATS } from "../../rules/core/defaults.ts";
import { seatId } from "../../rules/core/letters.ts";
import { assertLimitsHold } from "../../rules/core/limits.ts";
import { RULES_VERSION } from "../../rules/core/log.ts";
import { Refusal } from "../../rules/core/refusal.ts";
import type { Seat } from "../../rules/core/seat.ts";
import { Limits } from "../../rules/core/settings.ts";
import { canReopen } from "../../rules/jury/procedure.ts";
import type { Jury } from "../../rules/jury/state.ts";
import { guessTopic, topicName } from "../../rules/jury/topics.ts";
import { parseRule } from "../../rules/jury/weights.ts";
import { findWording, wordingKey } from "../../rules/jury/wording.ts";
import type { Estimate } from "../../rules/meeting/estimate.ts";
import { foresee, type Proceeding } from "../../rules/procedures.ts";
import { inNewFolder } from "../../store/new_folder.ts";
import type { App } from "../app.ts";
import { asShownWhole } from "../documents.ts";
import { assertCanGoOn, restart } from "../restart.ts";
import { simulatedOptions, simulatedSeats } from "./demo.ts";
import { estimateJury } from "./estimate.ts";
import { outcomeFrom } from "./learning.ts";

interface Panel {
  jurors: Seat[];
  judge: Seat | null;
  debate: boolean;
  via: "hermes" | undefined;
  council: string | null;
  limits: Partial<Limits>;
}

async function panelOf({ roster }: App, request: JuryDraft): Promise<Panel> {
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
      limits: {},
    };
  }
  if (members && (members.length < 2 || members.length > MAX_SEATS)) {
    throw new Refusal("invalid", `A jury needs 2 to ${MAX_SEATS} jurors, not ${members.length}.`);
  }
  const saved = members && !request.council ? null : await roster.council(request.council);
  // The default council was made for meetings, unless it says how to sit as a jury.
  const council = request.council || saved?.jury ? saved : null;
  const wanted = { ...council?.jury, ...request };
  const via = wanted.via ?? undefined;
  const choices = members ?? council?.members ??
    (await roster.seat(undefined, "jury")).map(({ connectionId }) => ({
      connection: connectionId,
    }));
  const jurors = await roster.seat(
    choices.map((choice) => ({ ...via && { via }, ...choice })),
    "jury",
  );
  const [judge] = wanted.judge
    ? await roster.seat([{ connection: wanted.judge, via }], "jury")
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
    limits: z.object(Limits.shape).partial().parse(council?.settings ?? {}),
  };
}

async function weigh(
  app: App,
  jurors: Seat[],
  topic: string,
  given: string[],
): Promise<{ seat: string; weight: number }[]> {
  const rules = (await app.learning.rules()).filter((rule) => rule.topic === topic);
  const weights = new Map(
    jurors.map((
      seat,
    ) => [seat, rules.find(({ model }) => model === seat.model)?.multiplier ?? 1]),
  );
  for (const rule of given.map((text) => parseRule(text, topic))) {
    if (rule.topic !== topic) {
      throw new Refusal(
        "invalid",
        `That weight is for ${rule.topic}, and this question's topic is ${topic}. Set --topic, or leave the topic out: "${rule.juror} | ${rule.multiplier}".`,
      );
    }
    const byModel = jurors.filter((seat) => seat.model === rule.juror);
    const seats = byModel.length ? byModel : [findSeat(jurors, rule.juror.toLowerCase(), "juror")];
    for (const seat of seats) weights.set(seat, rule.multiplier);
  }
  return [...weights].map(([{ id }, weight]) => ({ seat: id, weight }));
}

export interface JuryPreview extends Omit<Panel, "limits"> {
  topic: string;
  weights: { seat: string; weight: number }[];
  settings: Limits;
  /** The jurors, then a judge who is not one of them. */
  seats: Seat[];
  estimate: Estimate;
}

/** Who would sit, and on what terms. Nothing starts. */
export async function previewJury(app: App, draft: JuryDraft): Promise<JuryPreview> {
  const { limits, ...panel } = await panelOf(app, draft);
  const { jurors, judge, debate } = panel;
  const { question = "", options = [] } = draft;
  const topic = draft.topic
    ? topicName(draft.topic)
    : guessTopic(question, await app.learning.topics());
  const weights = await weigh(app, jurors, topic, draft.weights ?? []);
  const settings = { ...DEFAULT_LIMITS, ...limits, ...draft.limits };
  const seats = judge && !jurors.includes(judge) ? [...jurors, judge] : jurors;
  const uploads = await app.attachments.facts(draft.attachments ?? []);
  const estimate = estimateJury(
    { question, options, seats, settings, debate, jurors: weights },
    judge ?? jurors[0],
    uploads.reduce((sum, { characters }) => sum + characters, 0),
  );
  return { ...panel, topic, weights, settings, seats, estimate };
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
  app: App,
  request: JuryRequest,
): Promise<{ state: Proceeding; estimate: Estimate }> {
  const { question, demo, options: given = [] } = request;
  if (given.length === 1 || new Set(given.map(wordingKey)).size < given.length) {
    throw new Refusal("invalid", "Give two or more different options, or none.");
  }
  const options = demo && !given.length ? simulatedOptions(question) : given;
  const expect = expectedOf(options, request.expect);
  const preview = await previewJury(app, request);
  const { seats, judge, debate, council, topic, weights, settings } = preview;
  const uploads = await app.attachments.facts(request.attachments ?? []);
  assertLimitsHold(seats, settings);
  await app.roster.assertReady(seats);
  await app.history.makeRoom();
  const state = await inNewFolder(app.store, async (id, folder) => {
    await app.attachments.claim(uploads.map(({ id }) => id), folder);
    return await app.scheduler.convene({
      type: "convened",
      rules: RULES_VERSION,
      procedure: "jury",
      id,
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
      documents: asShownWhole(uploads),
    }, demo === "paced");
  });
  return { state, estimate: preview.estimate };
}

export function asJury(state: Proceeding): Jury {
  if (state.procedure === "jury") return state;
  throw new Refusal("conflict", "That is a meeting, not a jury.");
}

export function resumeJury(
  app: App,
  id: string,
  { changes = {}, note, recheck, replace, excuse, drafter }: ResumeRequest,
): Promise<Proceeding> {
  return restart(app, id, async (state) => {
    const limits = Limits.partial().safeParse(changes).data;
    if (!limits || note || recheck || replace?.length || excuse?.length || drafter) {
      throw new Refusal("invalid", "Only a jury's limits can be adjusted.");
    }
    const event = { type: "resumed", rules: RULES_VERSION, changes: limits } as const;
    const after = foresee(asJury(state), event);
    if (state.status === "complete" && !canReopen(asJury(state))) {
      throw new Refusal(
        "conflict",
        `Nothing is left to do. Take it further with \`moot ask --from ${id}\`.`,
      );
    }
    assertLimitsHold(after.seats, after.settings);
    assertCanGoOn(after);
    await app.roster.assertReady(after.seats);
    return event;
  });
}

export async function recordOutcome(
  app: App,
  id: string,
  given: string | null,
): Promise<Proceeding> {
  const state = await app.scheduler.amend(
    id,
    (state) => [{ type: "outcome-recorded", position: outcomeFrom(asJury(state), given) }],
  );
  await app.learning.note(asJury(state));
  return state;
}
