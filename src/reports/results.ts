// The two forms of a result, for whichever procedure reached it.
import type { Proceeding } from "../rules/proceeding.ts";
import type { Filing } from "./filing.ts";
import { meetingReport } from "./meeting/report.ts";
import { MeetingResult, meetingResult } from "./meeting/result.ts";
import type { Report } from "./report.ts";

export const Result = MeetingResult;
export type Result = MeetingResult;

export const resultOf = (state: Proceeding, filing: Filing): Result => meetingResult(state, filing);

export const reportOf = (state: Proceeding): Report => meetingReport(state);
