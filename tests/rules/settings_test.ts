import assert from "node:assert/strict";
import { parseArguments } from "../../src/cli/parse.ts";
import { flagsFor, settingsFrom } from "../../src/cli/settings_flags.ts";
import { Council } from "../../src/contract/council.ts";
import {
  AdjustmentRequest,
  CouncilSettingsRequest,
  SettingsRequest,
} from "../../src/contract/setting_requests.ts";
import { summarizeSettings } from "../../src/contract/setting_words.ts";
import { hadFullAccess } from "../../src/contract/withheld_words.ts";
import { DEFAULT_LIMITS, DEFAULT_SETTINGS } from "../../src/rules/core/defaults.ts";
import {
  mergeChoices,
  resolveChanges,
  resolveLimits,
  resolveSettings,
} from "../../src/rules/core/resolve_settings.ts";
import { COUNCIL_KEYS, SETTING_KEYS } from "../../src/rules/core/setting_keys.ts";
import { StoredSettings } from "../../src/rules/core/stored_settings.ts";
import { Table } from "../support/table.ts";

const WRITING = { level: "workspace-write", checks: ["npm test"], network: true };
const depthOf = ({ research, deepResearch }) =>
  deepResearch ? research && "deep" : research ? "on" : "off";

Deno.test("each documented flag gives its setting, in a form that a request may hold", () => {
  const line = "ask --drafter Bo --neutral-drafter --floor rounds --cycles 8 --revisions 0 " +
    "--research --no-deep-research --level full-access --network --no-shell --check a --check b " +
    "--implement-limit 60 --fail-on low --max-output 256 --turn-limit 10 --time-limit 0.5 " +
    "--call-limit 9 --cost-limit $1.5";
  const { flags } = parseArguments(
    [{ name: "ask", flags: flagsFor(SETTING_KEYS) }],
    line.split(" "),
  );
  assert.deepEqual(SettingsRequest.parse(JSON.parse(JSON.stringify(settingsFrom(flags)))), {
    drafter: "bo",
    neutralDrafter: true,
    floor: "rounds",
    cycles: 8,
    revisions: 0,
    research: true,
    deepResearch: false,
    level: "full-access",
    network: true,
    shell: false,
    checks: ["a", "b"],
    implementLimit: 60,
    failOn: "low",
    maxOutput: 256,
    turnLimit: 10,
    timeLimit: 0.5,
    callLimit: 9,
    costLimit: 1.5,
  });
});

Deno.test("a request is held to the ranges, and what is stored is not", () => {
  const members = [{ connection: "a" }, { connection: "b" }];
  for (
    const [settings, message] of [
      [{ cycles: 9 }, "Cycles must be a whole number from 1 to 8."],
      [{ revisions: 1.5 }, "Revisions must be a whole number from 0 to 5."],
      [{ turnLimit: 9 }, "The turn time must be a whole number from 10 to 3,600 seconds."],
      [{ callLimit: 0 }, "The call limit must be a whole number from 1 to 10,000."],
      [{ timeLimit: 1441 }, "The time limit must be a number above 0 and at most 1,440 minutes."],
      [{ costLimit: 0 }, "The cost limit must be a number above 0 dollars."],
    ]
  ) {
    for (const schema of [SettingsRequest, AdjustmentRequest, CouncilSettingsRequest]) {
      assert.equal(schema.safeParse(settings).error.issues[0].message, message);
    }
    StoredSettings.parse({ ...DEFAULT_SETTINGS, ...settings });
    Council.parse({ name: "Old", members, settings });
  }
  assert.deepEqual(SettingsRequest.parse(DEFAULT_SETTINGS), DEFAULT_SETTINGS);
  assert.ok(!SettingsRequest.safeParse({ turnLimit: null }).success);
  assert.ok(!AdjustmentRequest.safeParse({ failOn: "low" }).success);
  assert.ok(!CouncilSettingsRequest.safeParse({ level: "full-access" }).success);
});

Deno.test("one request cannot ask for deep research and for none", () => {
  for (const schema of [SettingsRequest, AdjustmentRequest, CouncilSettingsRequest]) {
    const { error } = schema.safeParse({ research: false, deepResearch: true });
    assert.match(error.issues[0].message, /cannot be on with research off/);
  }
});

Deno.test("the later word on research wins: on starting, on resuming and in a saved council", () => {
  const off = { research: false };
  const on = { research: true };
  const deep = { deepResearch: true };
  const both = { ...on, ...deep };
  const notDeep = { deepResearch: false };
  for (
    const [council, request, depth] of [
      [deep, off, "off"],
      [both, off, "off"],
      [on, off, "off"],
      [off, deep, "deep"],
      [off, on, "on"],
      [deep, on, "deep"],
      [deep, {}, "deep"],
      [both, notDeep, "on"],
      // Release 0.1.0 could save this, and listed it as deep research.
      [{ ...off, ...deep }, {}, "deep"],
      [{ ...off, ...deep }, off, "off"],
    ]
  ) {
    const label = JSON.stringify([council, request]);
    const started = resolveSettings({ council, request });
    assert.equal(depthOf(started), depth, label);
    assert.equal(started.turnLimit, 1200, label);

    const saved = CouncilSettingsRequest.parse(mergeChoices(council, request));
    assert.deepEqual(resolveSettings({ council: saved }), started, label);

    const settings = resolveSettings({ council });
    const changes = resolveChanges({ settings, workspace: null }, request);
    assert.equal(depthOf({ ...settings, ...changes }), depth, label);
  }
  // This council never asked for plain research.
  assert.equal(depthOf(resolveSettings({ council: deep, request: notDeep })), "off");
});

Deno.test("a folder, a playbook, a council and a request each win over the one before", () => {
  const sources = { folder: true, playbook: { failOn: "high" } };
  const usual = { ...DEFAULT_SETTINGS, level: "read-only", failOn: "high" };
  assert.deepEqual(resolveSettings(sources), usual);
  const council = { turnLimit: 300, cycles: 3, costLimit: 2 };
  const request = { level: "talk", failOn: "none", cycles: undefined, costLimit: null };
  assert.deepEqual(resolveSettings({ ...sources, council, request }), {
    ...DEFAULT_SETTINGS,
    turnLimit: 300,
    cycles: 3,
  });
  assert.deepEqual(
    resolveLimits({
      council: { deepResearch: true, callLimit: 9, timeLimit: 5 },
      request: { timeLimit: 7 },
    }),
    { ...DEFAULT_LIMITS, callLimit: 9, timeLimit: 7 },
  );
});

Deno.test("resuming records what follows from a change, and nothing else", () => {
  const changesOf = (before, request, workspace = null) =>
    resolveChanges({
      settings: resolveSettings({ folder: !!workspace, request: before }),
      workspace,
    }, request);
  const deep = { deepResearch: true };
  const researching = { ...deep, research: true };
  assert.deepEqual(changesOf({}, deep), researching);
  assert.deepEqual(changesOf({}, { ...deep, turnLimit: 300 }), { ...researching, turnLimit: 300 });
  assert.deepEqual(changesOf({ turnLimit: 120 }, deep), researching);
  assert.deepEqual(changesOf({ turnLimit: 300 }, deep, {}), researching);
  assert.deepEqual(changesOf(deep, { research: false }), { research: false, deepResearch: false });
  for (const before of [{}, deep, { ...deep, turnLimit: 300 }, { turnLimit: 900 }]) {
    assert.deepEqual(changesOf(before, {}), {});
  }
  for (const level of ["talk", "read-only"]) {
    assert.deepEqual(changesOf(WRITING, { level }, {}), { level, checks: [], network: false });
  }
  assert.deepEqual(changesOf(WRITING, { level: "full-access" }, {}), { level: "full-access" });
  // It is for the checks before a start to refuse these, not for the resolver to drop them.
  const asked = { level: "read-only", checks: ["npm test"] };
  assert.deepEqual(changesOf(WRITING, asked, {}), { ...asked, network: false });
});

Deno.test("a council's summary names what is set and is not off", () => {
  const settings = {
    floor: "rounds",
    cycles: 1,
    revisions: 0,
    research: true,
    deepResearch: true,
    maxOutput: 20_000,
    turnLimit: 90,
    timeLimit: 0.5,
    callLimit: null,
    costLimit: 2,
  };
  assert.equal(
    summarizeSettings(settings, COUNCIL_KEYS).join(", "),
    "in rounds, 1 cycle, 0 revisions, deep research, 20,000 tokens a call, 90 s a turn, 0.5 min, at most $2.00",
  );
  assert.deepEqual(summarizeSettings({ research: false }, COUNCIL_KEYS), []);
});

Deno.test("the notice of an adjustment keeps the words that old logs were replayed with", () => {
  const table = new Table({ maxOutput: 8192, costLimit: 2 }).resume({
    maxOutput: 300,
    costLimit: null,
    cycles: 2,
    deepResearch: true,
    floor: "rounds",
  });
  assert.equal(
    table.state.entries.at(-1).text,
    'Adjusted: max output 8192 → 300; cost limit 2 → none; deep research false → true; floor "turns" → "rounds".',
  );
});

Deno.test("a meeting has had full access once its level was that, whatever a notice says", () => {
  const lowered = new Table({ level: "full-access" }).resume({ level: "workspace-write" });
  assert.ok(hadFullAccess(lowered.resume({ cycles: 3 }).state));
  const table = new Table({ level: "read-only" }).resume({ cycles: 3 });
  table.state.entries.at(-1).text = 'Adjusted: level "full-access" → "read-only".';
  assert.ok(!hadFullAccess(table.state));
});
