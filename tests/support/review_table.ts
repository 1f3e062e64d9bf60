// A review of a small change, held in memory.
import { findingsOf } from "../../src/rules/review/findings.ts";
import { reply } from "./fake_provider/mod.ts";
import { Table } from "./table.ts";

const TEXT = "diff --git a/a.js b/a.js\n@@ -0,0 +1 @@\n+a line\n";

export function reviewTable({ playbook = "changes", rules = 2, ...options } = {}) {
  const diff = { name: "1.diff", sha256: "1", characters: 50, files: ["a.js"], withheld: [] };
  const workspace = { path: "/p", withheld: [], log: [], change: { base: null, diff } };
  const first = { workspace, review: true, playbook, rules };
  const table = new Table({ floor: "auto", level: "read-only", failOn: "high", first, ...options });
  table.materials.diffs.get("1.diff").text = TEXT;
  // A quote that says so is not in the code.
  table.lookUp = ({ quote, line }) =>
    quote === "absent" ? { evidence: "not-found", line: null } : { evidence: "verified", line };
  return table;
}

export const aFault = (title, severity = "high", more = {}) => (
  { title, severity, file: "a.js", line: 1, quote: "a line", why: "It breaks.", ...more }
);

export const finds = (...findings) => reply("I searched.", { findings });

/** Rulings keyed by id: a word, or the ruling's fields. */
export const rulingsFrom = (given) =>
  Object.entries(given).map(([finding, ruling]) => (
    { finding, reason: "I read it.", ...typeof ruling === "string" ? { ruling } : ruling }
  ));

export const rules = (given, more = {}) =>
  reply("I examined them.", { rulings: rulingsFrom(given), ...more });

export const listOfFindings = ({ state }) => findingsOf(state);

/** The steps that waited on each other, such as "opening ABC". */
export const batchesOf = ({ log }) =>
  log.filter(({ event }) => event.type === "called")
    .map(({ event }) => `${event.step} ${event.seats.join("")}`);
