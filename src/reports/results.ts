// A result as JSON, for whichever procedure reached it.
import * as z from "zod";
import { printableValue } from "../lib/text.ts";
import type { Proceeding } from "../rules/procedures.ts";
import type { ReportContext } from "./context.ts";
import { JuryResult, juryResult } from "./jury/result.ts";
import { MeetingResult, meetingResult } from "./meeting/result.ts";

export const Result = z.union([MeetingResult, JuryResult]);
export type Result = z.infer<typeof Result>;

export const resultOf = (state: Proceeding, context: ReportContext): Result =>
  printableValue(
    state.procedure === "jury" ? juryResult(state, context) : meetingResult(state, context),
  );
