import { oneLine, printableValue } from "../lib/text.ts";
import type { Logged } from "../rules/core/log.ts";
import { Refusal } from "../rules/core/refusal.ts";
import type { Proceeding, ProceedingEvent } from "../rules/procedures.ts";
import { toCodeQuality } from "./code_quality.ts";
import type { ReportContext } from "./context.ts";
import { toDecisionRecord } from "./decision_record.ts";
import { documentsAsJson, withDocuments } from "./documents.ts";
import type { ExportFormat } from "./formats.ts";
import { toHtml } from "./html.ts";
import { toMarkdown } from "./markdown.ts";
import { toRecord } from "./record.ts";
import { reportOf } from "./reports.ts";
import { resultOf } from "./results.ts";
import { toSarif } from "./sarif.ts";

const json = (value: unknown): string => `${JSON.stringify(printableValue(value), null, 2)}\n`;

export function exportAs(
  format: ExportFormat,
  state: Proceeding,
  events: Logged<ProceedingEvent>[],
  context: ReportContext,
): string {
  switch (format) {
    case "markdown":
      return toMarkdown(withDocuments(reportOf(state), state), oneLine(context.title));
    case "html":
      return toHtml(withDocuments(reportOf(state), state), oneLine(context.title));
    case "json":
      return json({
        ...resultOf(state, context),
        documents: documentsAsJson(state),
        ...state.procedure === "meeting" && { brief: state.brief, transcript: state.entries },
      });
    case "adr":
      if (state.procedure !== "eval") return toDecisionRecord(state, oneLine(context.title));
      throw new Refusal("invalid", "Only a meeting or a jury has a decision to record.");
    case "record":
      return toRecord(state, events);
    case "sarif":
      if (state.procedure === "meeting" && state.workspace) {
        return json(toSarif(state, state.workspace));
      }
      throw new Refusal("invalid", "Only a review has findings to export as SARIF.");
    case "gitlab":
      if (state.procedure === "meeting" && state.workspace && state.review) {
        return json(toCodeQuality(state, state.workspace));
      }
      throw new Refusal("invalid", "Only a review has findings to export for GitLab.");
  }
}
