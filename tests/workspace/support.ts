import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { readDiff } from "../../src/workspace/diffs.ts";
import { openWorkspace } from "../../src/workspace/open.ts";
import { sandboxLack } from "../../src/workspace/sandbox.ts";
import { surveyWorkspace } from "../../src/workspace/survey.ts";
import { ROOT } from "../support/moot.ts";
import { scratchFolder } from "../support/repo.ts";

// The sandbox helper is a child of the running program, which here would be the test file.
Object.defineProperty(Deno, "mainModule", {
  value: pathToFileURL(join(ROOT, "dist/moot.js")).href,
});

export const SANDBOX = { sandbox: sandboxLack() === null };

/** A data folder, a meeting's folder in it, and a place for a project. Use with `await using`. */
export async function scratchSite() {
  const folder = await scratchFolder();
  const dataDir = join(folder.path, "data");
  const meetingFolder = join(dataDir, "meetings/m1");
  mkdirSync(meetingFolder, { recursive: true });
  return { ...folder, dataDir, meetingFolder, project: join(folder.path, "shop") };
}

/** A loopback listener that counts its visitors. Use with `await using`. */
export function listener() {
  let visits = 0;
  const server = Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, () => {
    visits++;
    return new Response("reached");
  });
  const { port } = server.addr;
  return { port, visits: () => visits, [Symbol.asyncDispose]: () => server.shutdown() };
}

const DEFAULTS = { level: "read-only", exclude: [], include: [], change: null, acknowledge: false };

export const survey = ({ project, dataDir, meetingFolder }, options = {}) =>
  surveyWorkspace({ ...DEFAULTS, path: project, dataDir, meetingFolder, ...options });

/** Surveys the uncommitted work, or the change that `options` names, and reads its diff. */
export async function changeOf(site, options = {}) {
  const facts = await survey(site, { change: { base: null }, ...options });
  return {
    ...facts.change.diff,
    facts,
    text: await readDiff(site.meetingFolder, facts.change.diff),
  };
}

/** Surveys and opens the site's project. `use` calls a reader's tool, giving its text or error. */
export async function opened(site, { shell = true, ...options } = {}) {
  const facts = await survey(site, options);
  const level = options.level ?? "read-only";
  const plan = {
    ...site,
    meetingId: "m1",
    facts,
    seats: [{ tools: "moot" }],
    level,
    network: false,
    shell,
  };
  const workspace = await openWorkspace(plan);
  const use = async (name, input, access) => {
    const tool = (access ?? await workspace.read(null)).tools.find((one) => one.name === name);
    return await tool.run(tool.input.parse(input), AbortSignal.timeout(60_000))
      .catch((error) => `Error: ${error.message}`);
  };
  return { facts, workspace, use, [Symbol.asyncDispose]: () => workspace.close() };
}
