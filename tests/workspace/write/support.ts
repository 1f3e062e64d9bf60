import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { folderDenials, hostDenials } from "../../../src/workspace/denials.ts";
import { applyCandidate, openWriting } from "../../../src/workspace/write/mod.ts";
import { systemPath } from "../../support/moot.ts";
import { writeFiles } from "../../support/repo.ts";
import { scratchSite } from "../support.ts";

Deno.env.set("PATH", systemPath());

/** A meeting at the write level on the project that `make` builds. Use with `await using`. */
export async function writingSite(make, { below = "", exclude = [], data = "data" } = {}) {
  const site = await scratchSite();
  const repo = make(site.project);
  const dataDir = join(site.path, data);
  const facts = { path: join(site.project, below), exclude, include: [] };
  const work = { dataDir, meetingId: "m1", path: facts.path };
  const plan = { ...work, meetingFolder: site.meetingFolder, facts, level: "workspace-write" };
  const scratch = join(`${dataDir}-work`, "m1/scratch");
  const open = () =>
    openWriting({ ...plan, network: false }, {
      access: (boundary) => ({ boundary, tools: [] }),
      async boundary(folder, level) {
        mkdirSync(scratch, { recursive: true });
        const denyRead = [...hostDenials(dataDir), ...await folderDenials(folder, facts)];
        return { level, folder, scratch, denyRead, denyWrite: [], network: false, shell: true };
      },
    });
  const writing = open();
  let version = 0;
  const edit = async (files, previous = null) => {
    const { boundary } = await writing.implement(previous);
    writeFiles(boundary.folder, files);
    return boundary;
  };
  const commit = () => writing.commit(++version, "Fix the total");
  return {
    ...site,
    repo,
    work,
    open,
    writing,
    edit,
    commit,
    async propose(files, previous) {
      await edit(files, previous);
      return await commit();
    },
    check: (candidate, commands, signal = new AbortController().signal, onOutput = () => {}) =>
      Array.fromAsync(writing.check(candidate, commands, signal, onOutput)),
    apply: (candidate) => applyCandidate({ ...work, commit: candidate, message: "Merge it" }),
  };
}
