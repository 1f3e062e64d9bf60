// Meetings and juries at the edges of the rules, where a later release is likeliest to judge otherwise.
import { join } from "node:path";
import { argument, quoteFrom, reply, startFakeProvider } from "../support/fake_provider/mod.ts";
import { rulingsOf } from "../support/fake_provider/scripts.ts";
import { implementing, writesPrices } from "../support/implementing.ts";
import { grouping, jurors, lumping, says } from "../support/jurors.ts";
import { scratchMoot } from "../support/moot.ts";
import { RIGHT, WRONG } from "../support/project.ts";
import { seatMembers } from "../support/seats.ts";
import { FINDINGS, reporting, reviewing } from "../workspace/reviewing.ts";

const ASK = ["ask", "SQLite or Postgres?"];
const JURY = ["jury", "Which database?"];
const AUTO = ["--floor", "auto"];
const UNPAID = { status: 402 };
const UNREADABLE = "I strongly disagree, this loses data.";

const when = (wanted, answer) => (request) =>
  Object.entries(wanted).every(([key, value]) => request[key] === value) ? answer : undefined;

/** Member B objects, and once it is answered resolves its objection and agrees, conceding nothing. */
function satisfied(request) {
  const { step, seat, cycle, entries, openObjections } = request;
  if (step !== "floor" || seat !== "B") return undefined;
  if (cycle === 1) return argument(request);
  return reply("The nightly copy meets my condition.", {
    stance: "agree",
    answers: quoteFrom(entries.findLast(({ by }) => by === "Member A")),
    resolves: openObjections,
  });
}

const objecting = reply("It is not safe.", {
  vote: "object",
  reason: "Nothing is restored.",
  objections: [{ claim: "no server to run", condition: "Test a restore." }],
});

const objectsAtFirst = (request) =>
  request.entries.some(({ kind }) => kind === "owner")
    ? undefined
    : when({ seat: "C", step: "ballot" }, objecting)(request);

const WORDINGS = ["Postgres", "Use PostgreSQL", "Go with Postgres"];

/** A script, then the commands to run. Each command after the first is given the id. */
const SCRIPTED = {
  "consent without a debate": [undefined, [...ASK, ...AUTO]],
  "an objection that opens the floor": [argument, [...ASK, ...AUTO]],
  "a forfeited seat": [when({ seat: "C" }, UNPAID), ASK],
  "an unreadable opening": [when({ seat: "C" }, UNREADABLE), ASK],
  "a dropped seat": [when({ seat: "C", step: "floor" }, UNPAID), ASK],
  "a failed floor turn": [when({ seat: "C", step: "floor", cycle: 1 }, UNPAID), ASK],
  "a missing ballot": [when({ seat: "C", step: "ballot" }, UNREADABLE), ASK],
  "an objecting ballot": [when({ seat: "C", step: "ballot" }, objecting), ASK],
  "agreement without a concession": [satisfied, ASK],
  "an unreadable attachment": [undefined, [...ASK, "--attach", "broken.pdf"]],
  "a resumed meeting": [argument, [...ASK, "--call-limit", "5"], ["resume", "--call-limit", "50"]],
  "a reconvened meeting": [
    objectsAtFirst,
    [...ASK, "--revisions", "0"],
    ["reconvene", "When do we back up?"],
  ],
  "a lumped jury": [jurors(WORDINGS, lumping), JURY],
  "a lumped jury without a debate": [jurors(WORDINGS, lumping), [...JURY, "--no-debate"]],
  "a lumped jury that confirms it": [
    jurors(WORDINGS.map((wording) => [wording, "Postgres"]), lumping),
    JURY,
  ],
  "a juror who leaves its group": [
    jurors(
      ["Merge", ["Don't merge", says("Don't merge", { leaves: true })], "Wait"],
      grouping(["Merge", "Don't merge"]),
    ),
    JURY,
  ],
  "a regrouped jury": [
    jurors(["Postgres", "SQLite", ["Mongo", "Use PostgreSQL"]], grouping(WORDINGS)),
    JURY,
  ],
  "a tied jury": [jurors(["Postgres", "SQLite", "Mongo"]), JURY],
  "a quoted position": [jurors(["SQLite", '"SQLite"', "Postgres"]), JURY],
  "a jury with options": [
    jurors(["No", "No", "Yes"]),
    [...JURY, "--option", "Yes", "--option", "No"],
  ],
  "an absent juror": [jurors(["SQLite", "SQLite", UNPAID]), JURY],
};

const refuting = (request) =>
  request.step === "floor"
    ? reply("The code is right.", { rulings: rulingsOf(request, "refute") })
    : reporting(FINDINGS)(request);

const REVIEWS = {
  "a review with nothing read": [undefined, "--playbook", "security"],
  "a clean review with no draft": [undefined, ...AUTO],
  "an examined review with no draft": [reporting(FINDINGS), ...AUTO],
  "a disputed review": [refuting, ...AUTO],
  "a review with findings": [reporting(FINDINGS)],
  "a security review with a high finding": [reporting(FINDINGS), "--playbook", "security"],
};

const CHANGES = {
  "a check that passes after a revision": ({ candidate }) =>
    writesPrices(candidate === 1 ? WRONG : RIGHT),
  "a check that fails": () => writesPrices(WRONG),
};

/** Calls `keep(name, moot, id)` after each case. One that is refused at its start has no id. */
export async function holdCases(keep) {
  for (const [name, [script, first, ...later]] of Object.entries(SCRIPTED)) {
    await using provider = startFakeProvider(script);
    await using moot = await scratchMoot();
    await seatMembers(moot, provider);
    await Deno.writeTextFile(join(moot.cwd, "broken.pdf"), "%PDF-1.7\n\0\0");
    const { id } = await moot.json(first);
    for (const [command, ...args] of later) await moot.json([command, id, ...args]);
    await keep(name, moot, id);
  }
  for (const [name, [script, ...flags]] of Object.entries(REVIEWS)) {
    await using council = await reviewing(script, { makeMoot: scratchMoot });
    await keep(name, council.moot, (await council.review(...flags)).id);
  }
  for (const [name, change] of Object.entries(CHANGES)) {
    await using council = await implementing(change, { makeMoot: scratchMoot });
    await keep(name, council.moot, (await council.ask("--check", "shop-test")).id);
  }
}
