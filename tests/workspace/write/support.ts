import { join } from "node:path";
import { openWorkspace } from "../../../src/workspace/open.ts";
import { applyCandidate } from "../../../src/workspace/write/mod.ts";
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
  const open = () => openWorkspace({ ...plan, seats: [], network: false, shell: true });
  const writing = await open();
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
    apply: async (candidate, more) =>
      (await applyCandidate({ ...work, commit: candidate, message: "Merge it", ...more })).merge,
  };
}
