// A weak model may end a meeting in any verdict. What is checked is that the verdict was earned.
import assert from "node:assert/strict";
import { join } from "node:path";

const BRIEF = "SQLite or Postgres for a side project with one writer and a few hundred users?";
const EXIT_STATUSES = { approved: 0, objections: 2, incomplete: 4, unsettled: 5 };

/** Seats the connection twice, prints the transcript and verifies the record. */
export async function holdMeeting(moot, connection, flags) {
  async function succeed(...args) {
    const { code, stdout, stderr } = await moot.run(args);
    assert.equal(code, 0, stdout + stderr);
    return stdout;
  }

  const members = `${connection},${connection}`;
  const asked = await moot.run(["ask", BRIEF, "--members", members, "--json", ...flags]);
  const { id, status, verdict, ballots, failedTurns, calls, usage, error } = JSON.parse(
    asked.stdout || "{}",
  );
  assert.ok(id, asked.stderr);
  console.log(await succeed("export", id, "--format", "markdown"));

  assert.equal(asked.code, EXIT_STATUSES[verdict.code]);
  assert.ok(usage.output > 0, "The model wrote nothing.");
  if (verdict.code === "approved") {
    assert.equal(status, "complete");
    assert.deepEqual(ballots.map(({ vote }) => vote), ["approve"]);
  }
  const record = join(moot.root, "record.jsonl");
  await succeed("export", id, "--format", "record", "--output", record);
  await succeed("verify", record);
  console.log({ status, verdict: verdict.code, calls, usage, failedTurns, error });
}
