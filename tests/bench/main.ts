// Runs the benchmarks named on the command line, or all of them, and prints one table for each.
import { readdirSync } from "node:fs";

const all = readdirSync(import.meta.dirname).map((file) => file.replace(/\.ts$/, ""))
  .filter((name) => !["main", "support", "meeting_floors"].includes(name));
const unknown = Deno.args.find((name) => !all.includes(name));
if (unknown) throw new Error(`No benchmark "${unknown}". Choose from ${all.join(", ")}.`);

let missed = 0;
for (const name of Deno.args.length ? Deno.args : all) {
  const rows = await (await import(`./${name}.ts`)).default();
  console.log(`\n### ${name}\n\n| Measure | Figure | Target |\n|---|---|---|`);
  for (const { measure, value, target, met } of rows) {
    console.log(`| ${measure} | ${value} | ${target}${met ? "" : " (missed)"} |`);
    if (!met) missed++;
  }
}
Deno.exit(missed ? 1 : 0);
