// What a verdict says of the review that it follows.
import { plural } from "../../lib/format.ts";
import type { Meeting } from "../meeting/state.ts";
import { findingsOf } from "./findings.ts";
import { recallOf, searchScope } from "./recall.ts";
import type { ReviewRecall } from "./recall_events.ts";

function searchLabel(recall: ReviewRecall): string {
  const { review, changed, cause } = recall;
  return {
    all: `This follows review ${review}. Everything was searched again, as ${cause}.`,
    changes:
      `Only what has changed since review ${review} was searched. That review covers the rest.`,
    nothing: `Nothing ${
      changed ? "that members read " : ""
    }has changed since review ${review}, so nothing was searched again.`,
  }[searchScope(recall)];
}

export function recallLabels(meeting: Meeting): string[] {
  const recall = recallOf(meeting);
  if (!recall) return [];
  const { findings, setAside } = findingsOf(meeting);
  const all = [...findings, ...setAside];
  const count = (state: string) => all.filter(({ since }) => since === state).length;
  const tally = `Since then: ${plural(count("fixed"), "finding")} fixed, ${
    count("open")
  } still open, ${count("new")} new.`;
  return [searchLabel(recall), ...all.some(({ since }) => since) ? [tally] : []];
}
