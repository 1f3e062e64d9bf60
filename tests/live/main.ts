// `deno task test:live -- CONNECTION [-- MEETING]`: a meeting on a real model, in a scratch folder.
// CONNECTION is the flags of `moot connections add`, and MEETING any further flags of `moot ask`.
// A weak model may end in any verdict. What is checked is that the verdict was earned.
import assert from "node:assert/strict";
import { join } from "node:path";
import { scratchMoot } from "../support/moot.ts";

const BRIEF = "SQLite or Postgres for a side project with one writer and a few hundred users?";
const EXIT_STATUSES = { approved: 0, objections: 2, incomplete: 4, unsettled: 5 };

const args = Deno.args[0] === "--" ? Deno.args.slice(1) : Deno.args;
const split = args.includes("--") ? args.indexOf("--") : args.length;
const connection = args.slice(0, split);
const settings = args.slice(split + 1);
if (!connection.length) {
  console.error("Usage: deno task test:live --type TYPE --model MODEL [FLAGS] [-- MEETING-FLAGS]");
  Deno.exit(1);
}

// Only the data folder is scratch: keys and sign-ins are the caller's own.
const { MOOT_DATA_DIR: _folder, MOOT_URL: _url, PORT: _port, ...env } = Deno.env.toObject();
await using moot = await scratchMoot({ env });

async function succeed(...args) {
  const { code, stdout, stderr } = await moot.run(args);
  assert.equal(code, 0, stdout + stderr);
  return stdout;
}

for (const name of ["first", "second"]) {
  await succeed("connections", "add", "--name", name, ...connection);
}
console.log(await succeed("connections", "test", "first"));

const asked = await moot.run(["ask", BRIEF, "--members", "first,second", "--json", ...settings]);
assert.ok(asked.stdout, asked.stderr);
const { id, status, verdict, ballots, failedTurns, calls, usage, error } = JSON.parse(asked.stdout);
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
