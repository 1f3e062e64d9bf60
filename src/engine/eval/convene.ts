// From a request to an eval's first event, and on again after a halt.
import instruction from "../../../data/prompts/eval/meeting.md" with { type: "text" };
import { choiceOf } from "../../connections/seats.ts";
import { refuseLargeQuestionFile } from "../../contract/eval_limits.ts";
import type { EvalRequest } from "../../contract/eval_requests.ts";
import type { ResumeRequest } from "../../contract/meeting_requests.ts";
import { DEFAULT_LIMITS } from "../../rules/core/defaults.ts";
import type { Estimate } from "../../rules/core/estimate.ts";
import { assertLimitsHold } from "../../rules/core/limits.ts";
import { RULES_VERSION } from "../../rules/core/log.ts";
import { Refusal } from "../../rules/core/refusal.ts";
import type { Seat } from "../../rules/core/seat.ts";
import { SETTINGS } from "../../rules/core/setting_table.ts";
import type { EvalQuestion } from "../../rules/eval/events.ts";
import { foresee, type Proceeding } from "../../rules/procedures.ts";
import { convene, type Particulars } from "../convene.ts";
import type { Engine } from "../engine.ts";
import { panelOf } from "../jury/convene.ts";
import { estimateJury } from "../jury/estimate.ts";
import { limitsOnly } from "../jury/steer.ts";
import { previewMeeting } from "../meeting/convene.ts";
import { assertCanGoOn, restart } from "../restart.ts";

const PARALLEL = 8;
/** Each call to a coding CLI is a process of its own. */
const PARALLEL_WITH_CLI = 2;

export interface EvalPlan {
  particulars: Particulars & { procedure: "eval" };
  estimate: Estimate;
}

async function questionsIn({ base64 }: EvalRequest["file"]): Promise<EvalQuestion[]> {
  const bytes = Buffer.from(base64, "base64");
  refuseLargeQuestionFile(bytes.length);
  const { decodeText } = await import("../../documents/reader/decode.ts");
  return (await import("./question_file.ts")).readQuestions(decodeText(bytes));
}

/** Each estimate, taken so many times. */
function totalOf(parts: { estimate: Estimate; times: number }[]): Estimate {
  const sum = (key: "typicalCalls" | "allowance" | "low" | "high") =>
    parts.reduce((total, { estimate, times }) => total + times * estimate[key], 0);
  return {
    ...parts[0].estimate,
    typicalCalls: sum("typicalCalls"),
    allowance: sum("allowance"),
    low: sum("low"),
    high: sum("high"),
  };
}

/** A question of the mean length stands for them all. */
function typicalOf(questions: EvalQuestion[]): string {
  const texts = questions.map(({ question, options }) => [question, ...options].join("\n"));
  const length = texts.reduce((sum, text) => sum + text.length, 0) / texts.length;
  return texts.join("\n").slice(0, Math.ceil(length));
}

const isProgram = ({ tools, type }: Seat): boolean => tools === "own" || type === "hermes";

/** Reads the file and seats the members. Nothing is stored or spent. */
export async function planEval(engine: Engine, request: EvalRequest): Promise<EvalPlan> {
  const questions = await questionsIn(request.file);
  const panel = await panelOf(engine.roster, request);
  const { jurors, judge, debate, council } = panel;
  const seats = judge && !jurors.includes(judge) ? [...jurors, judge] : jurors;
  // The usual time limit is for one question.
  const untimed = !request.limits?.timeLimit &&
    panel.settings.timeLimit === DEFAULT_LIMITS.timeLimit;
  const settings = { ...panel.settings, ...untimed && { timeLimit: SETTINGS.timeLimit.max } };
  assertLimitsHold(seats, settings);
  const question = typicalOf(questions);
  const parts = [...Map.groupBy(questions, ({ options }) => options.length > 0).values()]
    .map((alike) => {
      const jury = { ...panel, seats, question, options: alike[0].options, foreman: false };
      return { estimate: estimateJury(jury, () => 0), times: alike.length };
    });
  const members = jurors.map(choiceOf);
  const meeting = request.meeting &&
    await previewMeeting(engine, { brief: question, members, council, settings: request.limits });
  if (meeting) parts.push({ estimate: meeting.estimate, times: questions.length });
  return {
    estimate: totalOf(parts),
    particulars: {
      procedure: "eval",
      name: request.file.name,
      questions,
      seats,
      members: jurors.length,
      judge: judge?.id ?? null,
      debate,
      meeting: meeting ? { settings: meeting.settings, instruction: instruction.trim() } : null,
      parallel: request.parallel ?? (seats.some(isProgram) ? PARALLEL_WITH_CLI : PARALLEL),
      council,
      settings,
    },
  };
}

export async function conveneEval(engine: Engine, { particulars }: EvalPlan): Promise<Proceeding> {
  await engine.roster.assertReady(particulars.seats);
  return await convene(engine, {}, () => particulars);
}

export function resumeEval(
  engine: Engine,
  id: string,
  request: ResumeRequest,
): Promise<Proceeding> {
  return restart(engine, id, async (state) => {
    const changes = limitsOnly(request, "an eval");
    const event = { type: "resumed", rules: RULES_VERSION, changes } as const;
    const unheard = state.procedure === "eval" && state.juries.some((grade) => grade?.unheard);
    if (state.status === "complete" && !unheard) {
      throw new Refusal("conflict", "Nothing is left to do: every question is graded.");
    }
    const after = foresee(state, event);
    assertLimitsHold(after.seats, after.settings);
    assertCanGoOn(after);
    await engine.roster.assertReady(after.seats);
    return event;
  });
}
