// A result in words, for whichever procedure reached it.
import type { Proceeding } from "../rules/proceeding.ts";
import { juryReport } from "./jury/report.ts";
import { meetingReport } from "./meeting/report.ts";
import type { Report } from "./report.ts";

export const reportOf = (state: Proceeding): Report =>
  state.procedure === "jury" ? juryReport(state) : meetingReport(state);
