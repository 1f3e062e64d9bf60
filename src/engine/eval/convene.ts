// From a request to an eval's first event, and on again after a halt.
import instruction from "../../../data/prompts/eval/meeting.md" with { type: "text" };
import { choiceOf } from "../../connections/seats.ts";
import { refuseLargeQuestionFile } from "../../contract/eval_limits.ts";
import type { EvalRequest } from "../../contract/eval_requests.ts";
import type { ResumeRequest } from "../../contract/meeting_requests.ts";
import { assertLimitsHold } from "../../rules/core/limits.ts";
import { RULES_VERSION } from "../../rules/core/log.ts";
import { Refusal } from "../../rules/core/refusal.ts";
import { resolveSettings } from "../../rules/core/resolve_settings.ts";
import type { Seat } from "../../rules/core/seat.ts";
import type { EvalQuestion } from "../../rules/eval/events.ts";
import { unheardHearings } from "../../rules/eval/state.ts";
import { foresee, type Proceeding } from "../../rules/procedures.ts";
import { convene } from "../convene.ts";
import type { Engine } from "../engine.ts";
import { panelOf } from "../jury/convene.ts";
import { estimateJury } from "../jury/estimate.ts";
import { limitsOnly } from "../jury/steer.ts";
import { previewMeeting } from "../meeting/convene.ts";
import { assertFitToRun } from "../meeting/preflight.ts";
import { assertCanGoOn, restart } from "../restart.ts";
import { type EvalPlan, limitsForAll, totalOf } from "./plan.ts";

const PARALLEL = 8;
/** Each call to a coding CLI is a process of its own. */
const PARALLEL_WITH_CLI = 2;

async function questionsIn(base64: string): Promise<EvalQuestion[]> {
  const bytes = Buffer.from(base64, "base64");
  refuseLargeQuestionFile(bytes.length);
  const { decodeText } = await import("../../documents/reader/decode.ts");
  return (await import("./question_file.ts")).readQuestions(decodeText(bytes));
}

/** A question of the mean length stands for them all. */
function typicalOf(questions: EvalQuestion[]): string {
  const texts = questions.map(({ question, options }) => [question, ...options].join("\n"));
  const length = texts.reduce((sum, text) => sum + text.length, 0) / texts.length;
  return texts.join("\n").slice(0, Math.ceil(length));
}

const isProgram = ({ tools, type }: Seat): boolean => tools === "own" || type === "hermes";

/** Reads the file or the history, and seats the members. Nothing is stored or spent. */
export async function planEval(engine: Engine, request: EvalRequest): Promise<EvalPlan> {
  const { file, repo, commits, judge, debate, meeting } = request;
  if (file && repo === undefined) {
    if (commits) {
      throw new Refusal("invalid", "A number of commits needs a repository, not a file.");
    }
    return await planQuestions(engine, file, request);
  }
  if (file || repo === undefined) {
    throw new Refusal("invalid", "Give either a question file or a repository.");
  }
  if (judge || meeting || debate !== undefined) {
    throw new Refusal(
      "invalid",
      "A judge, a debate and a meeting are for a question file, not a repository.",
    );
  }
  return await (await import("./plan_reviews.ts")).planReviews(engine, repo, request);
}

async function planQuestions(
  engine: Engine,
  file: NonNullable<EvalRequest["file"]>,
  request: EvalRequest,
): Promise<EvalPlan> {
  const questions = await questionsIn(file.base64);
  const panel = await panelOf(engine.roster, request);
  const { jurors, judge, debate, council } = panel;
  const seats = judge && !jurors.includes(judge) ? [...jurors, judge] : jurors;
  const settings = limitsForAll(seats, panel.settings, request);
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
  const total = totalOf(parts);
  return {
    estimate: { ...total, warnings: [...panel.warnings, ...total.warnings] },
    particulars: {
      procedure: "eval",
      name: file.name,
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

/** The members must be able to speak and, for reviews, their sandboxes must hold. */
function assertReadyFor(
  engine: Engine,
  { seats, repository }: Pick<EvalPlan["particulars"], "seats" | "repository">,
): Promise<unknown> {
  if (!repository) return engine.roster.assertReady(seats);
  const settings = { ...resolveSettings({ current: repository.settings }), costLimit: null };
  return assertFitToRun(engine, { seats, settings, hasWorkspace: true, review: true });
}

export async function conveneEval(engine: Engine, { particulars }: EvalPlan): Promise<Proceeding> {
  await assertReadyFor(engine, particulars);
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
    if (state.procedure !== "eval") throw new Error(`A ${state.procedure} is no eval.`);
    if (state.status === "complete" && !unheardHearings(state).length) {
      throw new Refusal("conflict", "Nothing is left to do: everything is graded.");
    }
    const after = foresee(state, event);
    assertLimitsHold(after.seats, after.settings);
    assertCanGoOn(after);
    await assertReadyFor(engine, after);
    return event;
  });
}
