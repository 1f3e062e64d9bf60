// Start-up against an empty script, then commands and routes on a small and a large meeting.
import { join } from "node:path";
import { runProcess } from "../../src/host/process.ts";
import { reply, startFakeProvider } from "../support/fake_provider/mod.ts";
import { scratchMoot } from "../support/moot.ts";
import { seatMembers } from "../support/seats.ts";
import { medianTime, words } from "./support.ts";

const RUNS = 11;

/** Eight members never settle, at length, for eight cycles. */
const longWinded = ({ step, seat, cycle, entries }) =>
  step === "floor" && entries.length >= 8
    ? reply(words(600, `${seat}${cycle}`), {
      stance: cycle % 2 ? "disagree" : "need-info",
      answers: { entry: entries.at(-1).id, quote: words(20).slice(5) },
    })
    : undefined;

export default async function () {
  await using provider = startFakeProvider((request) =>
    request.text.includes("Long") ? longWinded(request) : undefined
  );
  await using moot = await scratchMoot();
  const members = await seatMembers(moot, provider, { count: 8, contextTokens: 400_000 });
  const small = await moot.json([
    "ask",
    "Which database?",
    "--members",
    members.slice(0, 3).join(),
  ]);
  const large = await moot.json(["ask", "-", "--cycles", "8"], { stdin: words(14_000, "Long") });
  await Deno.writeTextFile(join(moot.cwd, "empty.js"), "");
  const deno = {
    command: Deno.execPath(),
    args: ["run", "--no-config", "empty.js"],
    cwd: moot.cwd,
    env: moot.env,
  };
  const empty = await medianTime(() => runProcess(deno), RUNS);
  const run = async (args) => {
    const { code, stderr } = await moot.run(args);
    if (code === 1) throw new Error(stderr);
  };
  const get = async (route) => {
    const response = await moot.fetch(route);
    if (!response.ok) throw new Error(route);
    await response.bytes();
  };
  const rows = [];
  for (const args of [["--help"], ["list"]]) {
    const ms = await medianTime(() => run(args), RUNS);
    const value = `${(ms / empty).toFixed(1)}× an empty script (${Math.round(ms)} ms)`;
    rows.push({ measure: `\`moot ${args}\``, value, target: "under 4×", met: ms < 4 * empty });
  }
  for (const { id } of [small, large]) await run(["export", id, "--output", `${id}.jsonl`]);
  const actions = {
    "`moot show`": (id) => run(["show", id]),
    "`moot export`": (id) => run(["export", id]),
    "`moot verify`": (id) => run(["verify", `${id}.jsonl`]),
    "`GET /api/meetings/ID`": (id) => get(`/api/meetings/${id}`),
    "`GET /api/meetings/ID/export?format=html`": (id) =>
      get(`/api/meetings/${id}/export?format=html`),
  };
  for (const [name, action] of Object.entries(actions)) {
    const times = [
      await medianTime(() => action(small.id)),
      await medianTime(() => action(large.id)),
    ];
    const value = times.map((ms) => `${Math.round(ms)} ms`).join(" / ");
    rows.push({
      measure: `${name}, ${small.calls} calls / ${large.calls} long ones`,
      value,
      target: "",
      met: true,
    });
  }
  return rows;
}
