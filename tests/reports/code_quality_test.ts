import assert from "node:assert/strict";
import { aFault, finds, reviewTable } from "../support/review_table.ts";
import { fault, scripted, Table } from "../support/table.ts";
import { exported } from "./support.ts";

function issuesOf(findings, script = {}) {
  const table = reviewTable().play(scripted({ "opening A": finds(...findings), ...script }));
  table.state = { ...table.state, workspace: { ...table.state.workspace, subfolder: "p" } };
  return JSON.parse(exported(table, "gitlab"));
}

Deno.test("a code quality report has GitLab's fields, and paths from the repository's root", () => {
  const severities = ["critical", "high", "medium", "low", "note"];
  const issues = issuesOf(
    severities.map((each, at) => aFault(each, each, { file: "./a.js", line: at + 1 })),
  );
  assert.deepEqual(issues.map(({ severity }) => severity), [
    ...["blocker", "critical", "major", "minor", "info"],
  ]);
  const { fingerprint: _, ...second } = issues[1];
  assert.deepEqual(second, {
    description: "high (high, confirmed, blocking). It breaks.",
    check_name: "moot/changes",
    severity: "critical",
    location: { path: "p/a.js", lines: { begin: 2 } },
  });
  assert.equal(new Set(issues.map(({ fingerprint }) => fingerprint)).size, 5);
});

Deno.test("a fingerprint outlasts new words, a new severity and a new line number", () => {
  const [before] = issuesOf([aFault("Wrong")]);
  const [after] = issuesOf([aFault("Not right", "low", { line: 40 })]);
  const [other] = issuesOf([aFault("Wrong", "high", { quote: "another line" })]);
  assert.equal(after.fingerprint, before.fingerprint);
  assert.notEqual(other.fingerprint, before.fingerprint);
});

Deno.test("only a whole review gives an empty code quality report", () => {
  assert.deepEqual(issuesOf([]), []);
  const [issue] = issuesOf([], { "opening B": fault(), "opening C": fault() });
  assert.match(issue.description, /incomplete/);
  assert.throws(() => exported(new Table().play(), "gitlab"), /Only a review/);
});
