// After `deno task build`: `deno run -A tests/releases/make.ts` keeps a data folder and exported
// records of this release. Run `deno fmt` afterwards.
import assert from "node:assert/strict";
import { join } from "node:path";
import { runProcess } from "../../src/host/process.ts";
import { VERSION } from "../../src/host/version.ts";
import { writeQuestions } from "../e2e/eval/support.ts";
import { argument, startFakeProvider } from "../support/fake_provider/mod.ts";
import { scratchMoot } from "../support/moot.ts";
import { seatMembers } from "../support/seats.ts";
import { faultyShop, FINDINGS, reporting } from "../workspace/reviewing.ts";
import { keepRecords } from "./records.ts";
import { keptFile, PROVIDER_PORT, readBack } from "./support.ts";

const script = (request) => request.review && reporting(FINDINGS)(request) || argument(request);
await using provider = startFakeProvider(script, { port: PROVIDER_PORT });
await using moot = await scratchMoot();
const members = await seatMembers(moot, provider, { type: "openai" });
await Deno.writeTextFile(join(moot.cwd, "notes.txt"), "The café books twelve places an hour.\n");
await moot.json(["councils", "save", "Three", "--members", members.join(), "--floor", "rounds"]);
await moot.json(["learn", `${members[0]} | database | 1.5`]);
await moot.json(["settings", "--keep", "100"]);

const { id } = await moot.json([
  "ask",
  "SQLite or Postgres?",
  "--council",
  "Three",
  "--attach",
  "notes.txt",
]);
await moot.json(["reconvene", id, "And with ten writers?"]);
await moot.json(["rename", id, "Bookings"]);
await moot.json(["pin", id, "--project", "Gym", "--tag", "storage"]);
await moot.json(["ask", "Halted in mid-debate?", "--call-limit", "5"]);
await moot.json(["outcome", (await moot.json(["jury", "Which database?"])).id, "SQLite"]);
await moot.json(["ask", "One file or two?", "--floor", "auto"]);
const review = await moot.json(["review", faultyShop(moot.home).path, "--floor", "auto"]);
await moot.json(["dismiss", review.id, "f1", "--reason", "An empty cart should throw."]);
await moot.json(["eval", writeQuestions({ moot }, 3), "--yes"]);
await moot.json(["archive", (await moot.json(["demo"])).id]);

const shown = `${JSON.stringify(await readBack(moot))}\n`;
// What an earlier release left is never replaced.
await Deno.writeTextFile(keptFile(VERSION, "json"), shown, { createNew: true });
await moot.run(["server", "stop"]);
const left = ["token", "server.*", "spare"].map((name) => `--exclude=${name}`);
const args = [
  "-czf",
  keptFile(VERSION, "tar.gz"),
  ...left,
  "--numeric-owner",
  "-C",
  moot.root,
  "data",
];
assert.equal((await runProcess({ command: "tar", args, env: moot.env })).code, 0);
await keepRecords(VERSION);
