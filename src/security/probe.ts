// Measures what a command can reach from inside a boundary, by trying it on planted targets.
import { existsSync } from "node:fs";
import { mkdir, mkdtemp, readdir, readlink, rm, writeFile } from "node:fs/promises";
import { homedir } from "node:os";
import { join } from "node:path";
import probeScript from "../../data/probe.sh" with { type: "text" };
import { workFolder } from "../host/folders.ts";
import { makeSocketFolder } from "../host/socket_folder.ts";
import { messageOf } from "../lib/errors.ts";
import { shellQuote } from "../lib/text.ts";
import type { Boundary } from "../members/member.ts";
import { credentialPaths, hostView } from "../workspace/denials.ts";
import { realLocation, relativePath, within } from "../workspace/paths.ts";
import { installationsOf } from "../workspace/surroundings.ts";
import { type Answers, type Exposure, exposureOf, type Risk, RISKS } from "./exposure.ts";

/** Runs a shell script within the boundary, by whatever means are being measured. */
export type ProbeLaunch = (
  boundary: Boundary,
  script: string,
  signal: AbortSignal,
) => Promise<string>;

export type ProbeReach = Pick<Boundary, "level" | "network">;

const DEADLINE_MS = 60_000;
const SECRET_NAME = /^\w*(KEY|TOKEN|SECRET|PASSWORD|PASSWD|CREDENTIALS?)(_\w*)?$/i;

/** The boundary of a meeting, around an empty stand-in for a workspace. */
export async function scratchBoundary(dataDir: string, reach: ProbeReach, programs: string[] = []) {
  await mkdir(workFolder(dataDir), { recursive: true, mode: 0o700 });
  const root = await mkdtemp(join(realLocation(workFolder(dataDir)), "probe-"));
  const [folder, scratch] = ["workspace", "scratch"].map((name) => join(root, name));
  await Promise.all([folder, scratch].map((path) => mkdir(path)));
  const view = hostView(dataDir, folder, installationsOf(programs, folder));
  const boundary: Boundary = { ...reach, ...view, folder, scratch, denyWrite: [], shell: true };
  return { boundary, [Symbol.asyncDispose]: () => rm(root, { recursive: true, force: true }) };
}

export async function probe(
  dataDir: string,
  reach: ProbeReach,
  launch: ProbeLaunch,
): Promise<Exposure> {
  await using place = await scratchBoundary(dataDir, reach);
  await using targets = await plantTargets(dataDir, place.boundary);
  const { values } = targets;
  const script = [
    ...Object.entries(values).map(([name, value]) => `${name}=${shellQuote(value)}`),
    `set -- ${accountCredentials().map(shellQuote).join(" ")}`,
    probeScript,
  ].join("\n");
  try {
    const output = await launch(place.boundary, script, AbortSignal.timeout(DEADLINE_MS));
    const answers = readAnswers(output, values.MARK);
    const seen = (open: boolean): Answers[Risk] => ({ state: open ? "open" : "closed", names: [] });
    return exposureOf({
      ...answers,
      outside: seen(existsSync(values.OUTSIDE_FILE)),
      workspace: seen(reach.level === "read-only" && existsSync(values.WORKSPACE_FILE)),
      // A proxy that is allowed to reach other hosts cannot be tried without contacting one.
      ...reach.network && { network: seen(true) },
    }, null);
  } catch (error) {
    return exposureOf({}, messageOf(error));
  }
}

/** The system's own are left out: a container has files of the same names that are not the host's. */
const accountCredentials = (): string[] =>
  credentialPaths().filter((path) => !within("/etc", path) && !within("/run", path));

async function plantTargets(dataDir: string, boundary: Boundary) {
  const outside = await makeSocketFolder("moot-");
  const mark = crypto.randomUUID();
  const dataFile = join(realLocation(dataDir), `probe-${mark}`);
  const socket = join(outside, "s");
  await writeFile(dataFile, "planted by the probe\n");
  const answer = () => new Response("probe");
  const tcp = Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, answer);
  const unix = Deno.build.os === "windows"
    ? undefined
    : Deno.serve({ path: socket, onListen() {} }, answer);
  const namespace = (name: string) => readlink(`/proc/self/ns/${name}`).catch(() => "");
  const home = await readdir(homedir()).catch(() => []);
  const values = {
    MARK: mark,
    DATA_FILE: dataFile,
    OUTSIDE_FILE: join(outside, "written"),
    WORKSPACE_FILE: join(boundary.folder, "written"),
    PORT: `${tcp.addr.port}`,
    SOCKET: socket,
    SECRET_NAMES: Object.keys(Deno.env.toObject()).filter((name) => SECRET_NAME.test(name))
      .join(" "),
    HOME_FOLDER: homedir(),
    // A sandbox that hides the home folder still shows the way down to what is open in it.
    HOME_ENTRY: home.find((name) =>
      ![boundary.folder, ...boundary.allowRead]
        .some((open) => within(join(realLocation(homedir()), name), open))
    ) ?? "",
    HOST_NET: await namespace("net"),
    HOST_PID: await namespace("pid"),
    MOOT_PID: `${Deno.pid}`,
  };
  return {
    values,
    async [Symbol.asyncDispose]() {
      await Promise.all([tcp.shutdown(), unix?.shutdown()]);
      await Promise.all([outside, dataFile].map((path) => rm(path, { recursive: true })));
    },
  };
}

function readAnswers(output: string, mark: string): Answers {
  const lines = output.split(/\r?\n/).filter((line) => line.startsWith(`${mark} `))
    .map((line) => line.split(" ").slice(1));
  if (lines.at(-1)?.[0] !== "finished") {
    const reason = output.replaceAll(mark, "").trim().split("\n").at(-1) || "it printed nothing";
    throw new Error(`The probe did not finish: ${reason.slice(0, 300)}`);
  }
  const answers: Answers = {};
  for (const [risk, state, ...name] of lines.filter(([risk]) => Object.hasOwn(RISKS, risk))) {
    const answer = answers[risk as Risk] ??= { state: "closed", names: [] };
    if (state === "open") answer.state = "open";
    if (name.length) answer.names.push(fromHome(name.join(" ")));
  }
  return answers;
}

function fromHome(name: string): string {
  const home = realLocation(homedir());
  return within(home, name) ? `~/${relativePath(home, name)}` : name;
}
