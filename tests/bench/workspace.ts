// Inspect and a member's search on a repository of 50,000 files.
import { runProcess } from "../../src/host/process.ts";
import { scratchMoot } from "../support/moot.ts";
import { makeRepo, writeFiles } from "../support/repo.ts";
import { opened, scratchSite } from "../workspace/support.ts";
import { medianTime } from "./support.ts";

const FILES = 50_000;

function largeRepo(path) {
  const repo = makeRepo(path);
  repo.git("config", "gc.auto", "0");
  const source = (n) => `export function step${n}(input) {\n  return input + ${n};\n}\n`.repeat(20);
  const name = (n) => `packages/p${n % 100}/src/m${n % 5000}/step${n}.ts`;
  repo.commit(Object.fromEntries(Array.from({ length: FILES }, (_, n) => [name(n), source(n)])));
  repo.write({ [name(7)]: "changed\n", ".env": "KEY=1\n" });
}

export default async function () {
  await using site = await scratchSite();
  await using moot = await scratchMoot();
  largeRepo(site.project);
  await moot.start();
  let runs = 0;
  const inspect = await medianTime(async () => {
    // A new secret in .env has every file searched anew, as on the first run.
    writeFiles(site.project, { ".env": `PASSWORD=tulip-${runs++}-tulip\n` });
    const { files } = await moot.json(["inspect", site.project]);
    if (files !== FILES + 1) throw new Error(`Inspect saw ${files} files`);
  });
  await using meeting = await opened(site, { change: { base: null } });
  const access = await meeting.workspace.read(null);
  const search = await medianTime(async () => {
    const hits = await meeting.use("search", { pattern: "step49999\\(" }, access);
    if (!hits.includes("step49999.ts:1:")) throw new Error(`The search gave: ${hits}`);
  });
  const env = { PATH: moot.env.PATH };
  const bare = await medianTime(() =>
    runProcess({ command: "rg", args: ["step49999\\(", site.project], env })
  );
  return [
    {
      measure: "moot inspect, 50,000 files, canaries included",
      value: `${inspect.toFixed(0)} ms`,
      target: "under 3 s",
      met: inspect < 3000,
    },
    {
      measure: "A member's search, 50,000 files",
      value: `${search.toFixed(0)} ms (${(search / bare).toFixed(1)}× bare ripgrep)`,
      target: "under 1 s",
      met: search < 1000,
    },
  ];
}
