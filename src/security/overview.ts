// What the Security page shows and keeps, and the score limit that meetings are held to.
import * as z from "zod";
import type { Roster } from "../connections/roster.ts";
import { writes } from "../rules/core/levels.ts";
import { advice, Refusal, remedy } from "../rules/core/refusal.ts";
import type { Seat } from "../rules/core/seat.ts";
import type { Settings } from "../rules/core/settings.ts";
import type { Store } from "../store/store.ts";
import { type Launcher, launcherOf, SANDBOX_NAMES } from "../workspace/canaries.ts";
import {
  AGENTSEC_SOURCE,
  AGENTSEC_WARNING,
  AgentsecSummary,
  findAgentsec,
  runAgentsec,
} from "./agentsec.ts";
import {
  labelOf,
  launchOf,
  measureExposure,
  ProbeTarget,
  targetOf,
  targetsOf,
  wordsFor,
} from "./boundaries.ts";
import { Exposure } from "./exposure.ts";
import { Fix, labConfigurations, LabRequest, measureInLab, recommendations } from "./lab.ts";

interface SecurityServices {
  store: Store;
  roster: Roster;
}

const LIMIT_ERROR = "The maximum score must be a whole number from 0 to 100.";
export const ScoreLimit = z.int(LIMIT_ERROR).min(0, LIMIT_ERROR).max(100, LIMIT_ERROR).nullable();

const LAB_RUNS_KEPT = 50;
const LabRun = z.object({ request: LabRequest, exposure: Exposure });
type LabRun = z.infer<typeof LabRun>;

export const LabResult = LabRun.extend({
  recommendations: z.array(z.object({ fix: Fix, title: z.string() })),
  before: Exposure.nullable().describe("The last run of the same configuration and image"),
});
export type LabResult = z.infer<typeof LabResult>;

export const AgentsecReport = AgentsecSummary.extend({ of: z.string(), measuredAt: z.number() });

const MeasuredLevel = z.object({
  target: ProbeTarget,
  label: z.string(),
  words: z.string(),
  exposure: Exposure.nullable(),
  refused: z.boolean(),
});

export const SecurityOverview = z.object({
  limit: ScoreLimit,
  sandboxes: z.array(
    z.object({ name: z.string(), users: z.array(z.string()), levels: z.array(MeasuredLevel) }),
  ),
  toolless: z.array(z.string()).describe("Members that have no tools at any level"),
  agentsec: z.object({
    path: z.string().nullable(),
    source: z.string(),
    warning: z.string(),
    reports: z.array(AgentsecReport),
  }),
  lab: z.object({
    configurations: z.array(
      z.object({
        name: LabRequest.shape.configuration,
        title: z.string(),
        lack: z.string().nullable(),
      }),
    ),
    runs: z.array(LabResult),
  }),
});
export type SecurityOverview = z.infer<typeof SecurityOverview>;

const limits = (store: Store) => store.table("score limit", ScoreLimit);
const exposures = (store: Store) => store.table("exposures", Exposure);
const labRuns = (store: Store) => store.table("lab runs", LabRun);
const reports = (store: Store) => store.table("agentsec reports", AgentsecReport);

const keyOf = (target: ProbeTarget): string => `${target.launcher} ${labelOf(target)}`;

export const setScoreLimit = (store: Store, limit: number | null): Promise<void> =>
  limits(store).put("limit", limit);

async function measure(store: Store, target: ProbeTarget): Promise<Exposure> {
  const exposure = await measureExposure({ ...target, dataDir: store.dataDir });
  await exposures(store).put(keyOf(target), exposure);
  return exposure;
}

/** Measures afresh, as a sandbox can break between meetings. Without a limit it does nothing. */
export async function assertWithinScore(
  store: Store,
  plan: { seats: Seat[] } & Pick<Settings, "level" | "network" | "checks">,
): Promise<void> {
  const { seats, level, network, checks } = plan;
  const limit = await limits(store).get("limit") ?? null;
  if (limit === null || level === "talk") return;
  const launchers = new Set(seats.flatMap((seat) => launcherOf(seat) ?? []));
  if (writes(level) && checks.length) launchers.add("moot");
  for (const launcher of launchers) {
    const target = targetOf({ launcher, level, network });
    const { score, worst, error } = await measure(store, target);
    if (worst <= limit) continue;
    const found = error
      ? `could not be measured (${error.replace(/\.$/, "")})`
      : `scores ${worst === score ? score : `up to ${worst}`}`;
    const where = level === "full-access" ? "it" : `in ${SANDBOX_NAMES[launcher]} it`;
    const cause = `${labelOf(target)} is refused: ${where} ${found}, and your maximum is ${limit}.`;
    const command = remedy("run", "moot security --max-score", "security");
    const how = advice`Choose a lower level, or change the maximum with ${command}.`;
    throw new Refusal("forbidden", advice`${cause} ${how}`);
  }
}

/** Members that share a launcher share its boundaries. Moot's own also runs the checks. */
async function membersByLauncher(roster: Roster): Promise<Map<Launcher | null, string[]>> {
  const groups = new Map<Launcher | null, string[]>([["moot", []]]);
  for (const connection of await roster.connections.list()) {
    const launcher = launcherOf(await roster.describe(connection));
    groups.set(launcher, [...groups.get(launcher) ?? [], connection.name]);
  }
  return groups;
}

export async function measureAll({ store, roster }: SecurityServices): Promise<void> {
  const launchers = [...(await membersByLauncher(roster)).keys()].filter((one) => one !== null);
  await Promise.all(launchers.map(async (launcher) => {
    for (const target of targetsOf(launcher)) await measure(store, target);
  }));
}

/** From saved results: nothing is run. */
export async function securityOverview(
  { store, roster }: SecurityServices,
): Promise<SecurityOverview> {
  const limit = await limits(store).get("limit") ?? null;
  const groups = await membersByLauncher(roster);
  const describe = async (target: ProbeTarget) => {
    const exposure = await exposures(store).get(keyOf(target)) ?? null;
    const refused = limit !== null && exposure !== null && exposure.worst > limit;
    return { target, label: labelOf(target), words: wordsFor(target), exposure, refused };
  };
  const launchers = [...groups].flatMap(([launcher, users]) => launcher ? { launcher, users } : []);
  return {
    limit,
    sandboxes: await Promise.all(launchers.map(async ({ launcher, users }) => ({
      name: SANDBOX_NAMES[launcher],
      users: [...users, ...launcher === "moot" ? ["your checks"] : []],
      levels: await Promise.all(targetsOf(launcher).map(describe)),
    }))),
    toolless: groups.get(null) ?? [],
    agentsec: {
      path: findAgentsec(store.dataDir),
      source: AGENTSEC_SOURCE,
      warning: AGENTSEC_WARNING,
      reports: await reports(store).list(),
    },
    lab: { configurations: labConfigurations(), runs: await labHistory(store) },
  };
}

export async function reportWithAgentsec(store: Store, asked: ProbeTarget, confirmed: boolean) {
  if (!confirmed && findAgentsec(store.dataDir)) {
    throw new Refusal("needs-confirmation", AGENTSEC_WARNING);
  }
  const target = targetOf(asked);
  const { level, network } = target;
  const summary = await runAgentsec(store.dataDir, { level, network }, launchOf(target));
  const of = `${SANDBOX_NAMES[target.launcher]}, ${labelOf(target)}`;
  const report = { ...summary, of, measuredAt: Date.now() };
  await reports(store).put(keyOf(target), report);
  return report;
}

/** Newest first, each beside the run before it of the same configuration and image. */
/** `earlier` is newest first. */
function labResult({ request, exposure }: LabRun, earlier: LabRun[]): LabResult {
  const before = earlier.find(({ request: { configuration, image } }) =>
    configuration === request.configuration && image === request.image
  );
  const advised = recommendations(request, exposure);
  return { request, exposure, recommendations: advised, before: before?.exposure ?? null };
}

async function labHistory(store: Store): Promise<LabResult[]> {
  const runs = (await labRuns(store).list()).reverse();
  return runs.map((run, index) => labResult(run, runs.slice(index + 1)));
}

export async function runInLab(store: Store, request: LabRequest): Promise<LabResult> {
  const exposure = await measureInLab(store.dataDir, request);
  const table = labRuns(store);
  const key = (run: LabRun) => `${run.exposure.measuredAt} ${run.request.configuration}`;
  const earlier = (await table.list()).reverse();
  await table.put(key({ request, exposure }), { request, exposure });
  for (const old of (await table.list()).slice(0, -LAB_RUNS_KEPT)) await table.delete(key(old));
  return labResult({ request, exposure }, earlier);
}
