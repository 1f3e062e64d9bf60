// A release's exported records, by name, each with the exit status and JSON that the release gave.
import { gunzipSync, gzipSync } from "node:zlib";
import { scratchMoot } from "../support/moot.ts";
import { holdCases } from "./cases.ts";
import { keptFile, listAll, unpack } from "./support.ts";

const fileOf = (version) => keptFile(version, "records.json.gz");

export const keptRecords = (version) =>
  JSON.parse(gunzipSync(Deno.readFileSync(fileOf(version))).toString());

/** Keeps those of the release's data folder, and one for each case. */
export async function keepRecords(version) {
  const records = {};
  async function keep(name, moot, id) {
    if (!id) return console.error(`Refused, so there is no record of ${name}.`);
    const shown = await moot.run(["show", id, "--json"]);
    const exported = await moot.run(["export", id, "--format", "record"]);
    records[name] = { exit: shown.code, result: JSON.parse(shown.stdout), record: exported.stdout };
  }
  await using moot = await scratchMoot();
  await unpack(version, moot);
  for (const { id } of await listAll(moot)) await keep(`${id} of the data folder`, moot, id);
  await holdCases(keep);
  await Deno.writeFile(fileOf(version), gzipSync(JSON.stringify(records)), { createNew: true });
}
