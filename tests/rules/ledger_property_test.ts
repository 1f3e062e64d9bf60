// The oracle keeps its own account of what members said, and never reads the ledger.
import assert from "node:assert/strict";
import * as fc from "fast-check";
import { seatId } from "../../src/rules/core/letters.ts";
import { seated } from "../../src/rules/core/proceeding.ts";
import { MeetingEvent } from "../../src/rules/meeting/events.ts";
import { replay } from "../../src/rules/procedures.ts";
import { reply } from "../support/fake_provider/mod.ts";
import { aFault, listOfFindings, reviewTable } from "../support/review_table.ts";
import { fault } from "../support/table.ts";

const SEVERITIES = ["critical", "high", "medium", "low", "low", "note", "note"];
const RULINGS = ["confirm", "confirm", "refute", "unsure", "duplicate"];
const IDS = ["f1", "f2", "f3", "f4", "f5"];
const TROUBLE = ["", "It looks fine.", ...["final", "cut-off", "timeout", "passing"].map(fault)];
const MOST_STEPS = 400;
const anyNumber = () => fc.noBias(fc.nat());

/** Members that say anything, and a record of what they said. */
function councilOf(pick, troubleOdds) {
  const chance = (odds) => pick([...Array(odds).keys()]) === 0;
  const account = { raised: new Map(), withdrawn: [], searched: new Set(), owed: new Set() };

  function newFindings(seat, more = () => ({})) {
    return Array.from({ length: pick([0, 0, 0, 0, 1, 2]) }, () => {
      const finding = aFault(`Fault ${account.raised.size}`, pick(SEVERITIES), {
        file: pick(["a.js", "a.js", "b.js"]),
        quote: chance(5) ? "absent" : "a line",
        ...chance(4) && { proof: { files: [], command: pick(["fails", "bluffs"]) } },
        ...more(),
      });
      account.raised.set(finding.title, { ...finding, seat, ratings: [finding.severity] });
      return finding;
    });
  }

  function script({ step, seat, ruleOn, findings: shown }) {
    const titleOf = (id) => shown.find((each) => each.id === id)?.title;
    for (const id of ruleOn) account.owed.add(`${seat} ${titleOf(id)}`);
    if (chance(troubleOdds)) return pick(TROUBLE);
    if (chance(2 * troubleOdds)) {
      const findings = newFindings(seat, () => ({ quote: `line ${account.raised.size}` }));
      const prose = reply("I speak.", { findings }).slice(0, -6);
      return { ...fault(pick(["cut-off", "timeout", "unreadable"])), prose };
    }
    if (step === "opening") account.searched.add(seat);
    const rulings = ruleOn.filter(() => !chance(troubleOdds)).map((finding) => {
      account.owed.delete(`${seat} ${titleOf(finding)}`);
      const others = shown.map(({ id }) => id).filter((id) => id !== finding);
      const ruling = others.length ? pick(RULINGS) : "confirm";
      const severity = pick(SEVERITIES);
      account.raised.get(titleOf(finding)).ratings.push(severity);
      return { finding, ruling, severity, of: pick([...others, ...others.length ? [] : [null]]) };
    });
    if (step === "ballot") {
      return reply("I vote.", { vote: pick(["approve", "approve", "object"]), rulings });
    }
    const withdraws = step !== "opening" && chance(3) ? [pick(IDS)] : [];
    account.withdrawn.push(...withdraws.map((id) => `${seat} ${id}`));
    const findings = newFindings(seat);
    return reply("I speak.", {
      findings,
      ...step === "floor" && { rulings },
      ...withdraws[0] && { withdraws },
    });
  }
  return { account, script, chance };
}

function steer(table, pick, account) {
  const { state } = table;
  const seats = seated(state).map(({ id }) => id).filter((id) => id !== state.settings.drafter);
  const by = {
    ...state.seats[0],
    id: seatId(state.seats.length),
    name: `New${state.seats.length}`,
  };
  const seating = pick([
    undefined,
    undefined,
    seats.length > 1 ? { excused: [pick(seats)], replaced: [] } : undefined,
    { excused: [], replaced: [{ seat: pick(seats), by }] },
  ]);
  if (state.status !== "complete" || pick([true, false])) {
    return table.resume({}, { seating, note: pick([undefined, undefined, "Look harder."]) });
  }
  account.searched.clear();
  account.owed.clear();
  table.append({ type: "reconvened", instruction: "Again.", changes: {}, seating });
}

function check(table, account) {
  const { findings, setAside } = listOfFindings(table);
  const titlesOf = ({ title, duplicates }) => [title, ...duplicates.map((each) => each.title)];
  assert.deepEqual(
    [...findings, ...setAside].flatMap(titlesOf).sort(),
    [...account.raised.keys()].sort(),
  );
  for (const { id, title, status, reason } of setAside) {
    const { seat, quote, proof } = account.raised.get(title);
    assert.ok(reason);
    if (status === "withdrawn") assert.ok(account.withdrawn.includes(`${seat} ${id}`));
    else assert.ok(status === "unfounded" && quote === "absent" && proof?.command !== "fails");
  }
  for (const { title } of findings.filter(({ status }) => status === "reproduced")) {
    assert.equal(account.raised.get(title).proof?.command, "fails");
  }
  if (table.verdict.code !== "approved") return;
  const standing = findings.flatMap(titlesOf);
  for (const title of standing) {
    const { ratings } = account.raised.get(title);
    assert.ok(ratings.some((severity) => !["critical", "high"].includes(severity)), title);
  }
  for (const { id } of seated(table.state)) {
    assert.ok(account.searched.has(id), `${id} never searched`);
    assert.ok(
      standing.every((title) => !account.owed.has(`${id} ${title}`)),
      `${id} owes a ruling`,
    );
  }
}

Deno.test("every finding raised is listed or set aside for cause, and exit 0 needs all heard", () => {
  const seen = new Set();
  const settings = fc.record({
    seats: fc.integer({ min: 2, max: 4 }),
    floor: fc.constantFrom("auto", "auto", "turns", "rounds"),
    playbook: fc.constantFrom("changes", "changes", "bugs"),
    cycles: fc.integer({ min: 1, max: 3 }),
  });
  const property = fc.property(
    settings,
    fc.constantFrom(4, 12, 99),
    fc.gen(),
    (given, odds, draw) => {
      const pick = (items) => items[draw(anyNumber) % items.length];
      const { account, script, chance } = councilOf(pick, odds);
      const table = reviewTable(given);
      table.prove = ({ command }) => [1, command === "fails" ? 0 : 1];
      for (let runs = 0; runs < 3; runs++) {
        if (runs) steer(table, pick, account);
        for (let steps = 0; table.step(script, pick); steps++) {
          assert.ok(steps < MOST_STEPS, "it does not end");
          if (chance(60) && table.state.status === "running") {
            table.append({ type: "halted", status: "paused", reason: "Paused." });
            steer(table, pick, account);
          }
        }
        check(table, account);
        seen.add(table.verdict.code);
      }
      for (const { event } of table.log.slice(1)) MeetingEvent.parse(event);
      assert.deepEqual(listOfFindings({ state: replay(table.log) }), listOfFindings(table));
    },
  );
  fc.assert(property, { seed: 19, numRuns: 150, endOnFailure: true });
  assert.ok(new Set(["approved", "findings", "unsettled", "incomplete"]).isSubsetOf(seen));
});

Deno.test("a clean search of part of a change is no approval", () => {
  const property = fc.property(fc.subarray(["A", "B", "C"]), (readers) => {
    const table = reviewTable({ seat: () => ({ contextTokens: 16_000, tools: "moot" }) });
    table.materials.diffs.get("1.diff").text += "+another line\n".repeat(9000);
    table.opensDiff = ({ seat }) => readers.includes(seat);
    assert.equal(table.play().verdict.code, readers.length < 2 ? "incomplete" : "approved");
    table.opensDiff = () => true;
    assert.equal(table.resume().play().verdict.code, "approved");
  });
  fc.assert(property, { seed: 19, numRuns: 12 });
});
