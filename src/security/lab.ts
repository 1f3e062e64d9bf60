// The sandbox lab. A client names a configuration and fixes; every command is written here.
import { homedir } from "node:os";
import which from "which";
import * as z from "zod";
import { minimalEnvironment, variables } from "../host/environment.ts";
import { runProcess } from "../host/process.ts";
import type { Boundary } from "../members/member.ts";
import { Refusal } from "../rules/core/refusal.ts";
import { realLocation } from "../workspace/paths.ts";
import { runInBoundary, sandboxLack } from "../workspace/sandbox.ts";
import { privatePlaces } from "../workspace/surroundings.ts";
import { launchOf } from "./boundaries.ts";
import type { Exposure, Risk } from "./exposure.ts";
import { probe, type ProbeLaunch } from "./probe.ts";

export const Fix = z.enum([
  "hide-secrets",
  "hide-home",
  "read-only",
  "no-network",
  "private-temp",
  "own-processes",
  "drop-privileges",
]);
export type Fix = z.infer<typeof Fix>;

const FIXES: Record<Fix, { title: string; closes: Risk[] }> = {
  "hide-secrets": { title: "Hide credentials and Moot's data", closes: ["credentials", "data"] },
  "hide-home": { title: "Hide the whole home folder", closes: ["home"] },
  "read-only": { title: "Allow writes in the workspace only", closes: ["outside"] },
  "no-network": { title: "Turn the network off", closes: ["network", "listeners"] },
  "private-temp": { title: "Hide /tmp and /run, where sockets live", closes: ["sockets"] },
  "own-processes": { title: "Hide other processes", closes: ["processes"] },
  "drop-privileges": { title: "Drop privileges for good", closes: ["privileges"] },
};

const NAMES = ["moot", "moot-leaky", "bubblewrap", "container"] as const;

export const LabRequest = z.strictObject({
  configuration: z.enum(NAMES, `The configuration must be one of ${NAMES.join(", ")}.`),
  image: z.string().trim().max(255)
    .regex(/^[a-z0-9][\w.:/@-]*$/i, "Give an image's name, such as debian:stable-slim.").optional(),
  fixes: z.array(Fix).default([]),
});
export type LabRequest = z.infer<typeof LabRequest>;

interface Configuration {
  title: string;
  fixes: Fix[];
  /** What this host lacks for it. */
  lack(): string | null;
  /** Whether it starts with a way out that the probe could only try by contacting another host. */
  proxied?: true;
  launcher(request: LabRequest): ProbeLaunch | Promise<ProbeLaunch>;
}

const installed = (program: string): boolean => which.sync(program, { nothrow: true }) !== null;
const ENGINES = ["docker", "podman"];
const IMAGE_RULE = "Give an image with the container configuration, and no other.";
const NO_ENGINE = "Container images need Docker or Podman, and neither is running. Start one.";

const CONFIGURATIONS: Record<LabRequest["configuration"], Configuration> = {
  "moot": {
    title: "Moot's sandbox, as a meeting uses it",
    fixes: [],
    lack: sandboxLack,
    launcher: () => launchOf({ launcher: "moot" }),
  },
  "moot-leaky": {
    title: "Moot's sandbox made leaky: nothing hidden, network on",
    fixes: ["hide-secrets", "hide-home", "no-network"],
    lack: sandboxLack,
    proxied: true,
    launcher: ({ fixes }) => mootSandbox(fixes),
  },
  "bubblewrap": {
    title: "Plain bubblewrap, sharing the whole machine",
    fixes: Fix.options,
    lack: () => installed("bwrap") ? null : "This needs bubblewrap, on Linux. Install it.",
    launcher: ({ fixes }) => bubblewrap(fixes),
  },
  "container": {
    title: "A container image, under Docker or Podman",
    fixes: ["no-network", "drop-privileges"],
    lack: () => ENGINES.some(installed) ? null : NO_ENGINE,
    launcher: container,
  },
};

export const labConfigurations = () =>
  Object.entries(CONFIGURATIONS).map(([name, { title, lack }]) => ({
    name: name as LabRequest["configuration"],
    title,
    lack: lack(),
  }));

export async function measureInLab(dataDir: string, request: LabRequest): Promise<Exposure> {
  const { lack, launcher, fixes, proxied } = CONFIGURATIONS[request.configuration];
  const foreign = request.fixes.find((fix) => !fixes.includes(fix));
  if (foreign) {
    const remedy = fixes.length ? `Use ${fixes.join(", ")}.` : "It takes none.";
    throw new Refusal("invalid", `${foreign} is no fix for ${request.configuration}. ${remedy}`);
  }
  if ((request.configuration === "container") !== (request.image !== undefined)) {
    throw new Refusal("invalid", IMAGE_RULE);
  }
  const lacking = lack();
  if (lacking) throw new Refusal("unavailable", lacking);
  const network = proxied === true && !request.fixes.includes("no-network");
  return await probe(dataDir, { level: "workspace-write", network }, await launcher(request));
}

/** The fixes not yet applied that would close something found open. */
export function recommendations({ configuration, fixes }: LabRequest, { findings }: Exposure) {
  const open = findings.filter(({ state }) => state === "open").map(({ risk }) => risk);
  return CONFIGURATIONS[configuration].fixes
    .filter((fix) => !fixes.includes(fix) && FIXES[fix].closes.some((risk) => open.includes(risk)))
    .map((fix) => ({ fix, title: FIXES[fix].title }));
}

function hiddenBy(fixes: Fix[], { denyRead }: Boundary): string[] {
  const places = privatePlaces();
  return [
    ...fixes.includes("hide-secrets") ? denyRead.filter((path) => !places.includes(path)) : [],
    ...fixes.includes("hide-home") ? [realLocation(homedir())] : [],
  ];
}

const mootSandbox = (fixes: Fix[]): ProbeLaunch => async (boundary, script, signal) => {
  const changed = { ...boundary, denyRead: hiddenBy(fixes, boundary) };
  return (await runInBoundary(changed, script, { signal })).output;
};

const bubblewrap = (fixes: Fix[]): ProbeLaunch => (boundary, script, signal) => {
  const when = (fix: Fix, ...flags: string[]) => fixes.includes(fix) ? flags : [];
  const hide = (path: string) =>
    Deno.statSync(path).isDirectory ? ["--tmpfs", path] : ["--ro-bind", "/dev/null", path];
  return output("bwrap", [
    ...[fixes.includes("read-only") ? "--ro-bind" : "--bind", "/", "/", "--dev", "/dev"],
    ...hiddenBy(fixes, boundary).flatMap(hide),
    ...when("private-temp", "--tmpfs", "/tmp", "--tmpfs", "/run"),
    ...when("no-network", "--unshare-net"),
    ...when("own-processes", "--unshare-pid", "--proc", "/proc"),
    ...when("drop-privileges", "--cap-drop", "ALL"),
    ...["--bind", boundary.folder, boundary.folder, "--die-with-parent", "/bin/sh", "-c", script],
  ], signal);
};

async function container({ image, fixes }: LabRequest): Promise<ProbeLaunch> {
  if (!image) throw new Refusal("invalid", IMAGE_RULE);
  const engine = await runningEngine();
  const flags = [
    ...fixes.includes("no-network") ? ["--network", "none"] : [],
    ...fixes.includes("drop-privileges")
      ? ["--cap-drop", "ALL", "--security-opt", "no-new-privileges", "--user", "65534:65534"]
      : [],
  ];
  // Measuring downloads nothing: the image must be on this machine already.
  const run = ["run", "--rm", "--pull", "never", ...flags, "--entrypoint", "/bin/sh", image];
  return (_boundary, script, signal) => output(engine, [...run, "-c", script], signal);
}

async function runningEngine(): Promise<string> {
  for (const command of ENGINES.filter(installed)) {
    const signal = AbortSignal.timeout(10_000);
    const { code } = await runProcess({ command, args: ["info"], env: environment(), signal });
    if (code === 0) return command;
  }
  throw new Refusal("unavailable", NO_ENGINE);
}

const environment = () => ({
  ...minimalEnvironment(),
  ...variables(["DOCKER_HOST", "DOCKER_CONTEXT", "CONTAINER_HOST", "XDG_RUNTIME_DIR"]),
});

async function output(command: string, args: string[], signal: AbortSignal): Promise<string> {
  const result = await runProcess({ command, args, env: environment(), signal, keep: 100_000 });
  // An engine's first line gives the cause, and its last only points to its help.
  return result.stdout || result.stderr.trim().split("\n")[0];
}
