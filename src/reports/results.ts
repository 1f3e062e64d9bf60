// A result as JSON, for whichever procedure reached it.
import * as z from "zod";
import { printableValue } from "../lib/text.ts";
import { EvalEvent } from "../rules/eval/events.ts";
import { JuryEvent } from "../rules/jury/events.ts";
import { MeetingEvent } from "../rules/meeting/events.ts";
import type { Proceeding, StateOf } from "../rules/procedures.ts";
import type { ReportContext } from "./context.ts";
import { EvalResult, evalResult } from "./eval/result.ts";
import { PastBugsResult, pastBugsResult } from "./eval/review_result.ts";
import { JuryResult, juryResult } from "./jury/result.ts";
import { MeetingResult, meetingResult } from "./meeting/result.ts";

interface Format<State> {
  /** Checks the events of an exported record. */
  events: z.ZodType;
  schema: z.ZodType;
  result(state: State, context: ReportContext): Result;
}

const FORMATS = {
  meeting: { events: MeetingEvent, schema: MeetingResult, result: meetingResult },
  jury: { events: JuryEvent, schema: JuryResult, result: juryResult },
  eval: {
    events: EvalEvent,
    schema: z.union([EvalResult, PastBugsResult]),
    result: (evaluation: StateOf<"eval">, context: ReportContext) =>
      evaluation.repository ? pastBugsResult(evaluation, context) : evalResult(evaluation, context),
  },
};

export const Result = z.union(Object.values(FORMATS).map(({ schema }) => schema));
export type Result = z.infer<typeof Result>;

export const formatOf = (state: Proceeding): Format<Proceeding> => FORMATS[state.procedure];

export const resultOf = (state: Proceeding, context: ReportContext): Result =>
  printableValue(formatOf(state).result(state, context));
