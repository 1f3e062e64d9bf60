import assert from "node:assert/strict";
import { PRESETS, VENDORS } from "../../../src/members/api/vendors.ts";

/** Every API type and every preset. */
export const KINDS = [...Object.keys(VENDORS), ...Object.keys(PRESETS)];
const BRIEF = "SQLite or Postgres for my side project?";

/** Needs the server started. Gives the response's text. */
export async function connect(moot, name, { kind, baseUrl, model = name, key = "sk-test-key" }) {
  const type = kind in PRESETS ? { type: "compatible", preset: kind } : { type: kind };
  const body = { ...type, name, model, baseUrl, key };
  const response = await moot.fetch("/api/connections", { body });
  const text = await response.text();
  assert.equal(response.status, 201, text);
  return text;
}

/** A meeting's JSON, with its exit status. */
export async function ask(moot, members, ...flags) {
  const output = await moot.run(["ask", BRIEF, "--members", members.join(), "--json", ...flags]);
  assert.ok(output.stdout, output.stderr);
  return { ...JSON.parse(output.stdout), exit: output.code };
}
