// Finds the findings in a reply that could not be counted, however broken its JSON is.
import { withoutReasoning } from "../../lib/reasoning.ts";
import { Severity } from "../../rules/core/workspace.ts";
import type { RaisedFinding } from "../../rules/review/events.ts";
import { valuesAfterKey } from "../meanings.ts";
import { MAX_ITEMS, placeholdersIn, textOf } from "../reply.ts";
import { readFinding } from "./fields.ts";
import { REVIEW_TEMPLATES } from "./instructions.ts";

const FIELDS = ["title", "severity", "file", "line", "quote", "why", "fix"];
const OBJECT_START = new RegExp(`(?=\\{\\s{0,40}["']?(?:id|${FIELDS.join("|")})["']? ?:)`, "i");
const PLACEHOLDERS = placeholdersIn(REVIEW_TEMPLATES);

/** A value that was cut off, or copied from the template, is left out. */
function fieldsIn(part: string): Record<string, string> {
  return Object.fromEntries(FIELDS.map((name) => {
    const [value] = valuesAfterKey(name, part);
    const text = typeof value === "symbol" ? "" : textOf(value);
    return [name, PLACEHOLDERS.has(`"${text}"`) ? "" : text];
  }));
}

/** One with no severity that Moot knows is `high`, so that a slip of form cannot pass a review. */
export function salvageFindings(reply: string): RaisedFinding[] {
  return withoutReasoning(reply).split(OBJECT_START).values().map(fieldsIn)
    .filter(({ title, severity, file }) => title && (severity || file))
    .take(MAX_ITEMS)
    .map((fields) => {
      const severity = Severity.safeParse(fields.severity.toLowerCase()).data ?? "high";
      return readFinding({ ...fields, severity }, "opening");
    }).toArray();
}
