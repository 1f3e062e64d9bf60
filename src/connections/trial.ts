// Test connection: one small call, by the code that a meeting uses.
import { type TestReport, TestStage } from "../contract/connection.ts";
import type { Endpoint } from "../members/api/vendors.ts";
import type { Call, Reply } from "../members/member.ts";
import { Trace } from "../members/trace.ts";
import { type Advice, adviceOf } from "../rules/core/refusal.ts";
import { checkModel, type Connection, providerOf } from "./connection.ts";
import { endpointOf, providerAddress, providerLabel } from "./endpoint.ts";
import { blamesConnection } from "./failed_tests.ts";
import { isCliType } from "./programs.ts";
import type { Roster } from "./roster.ts";
import { memberOf } from "./seating.ts";

/** Long enough for a local server to load its model. */
const DEADLINE_S = 90;
/** Room for a model that thinks before it says one word. */
const OUTPUT_TOKENS = 2048;

const PROMPT = {
  system: "This is a test of the connection to you.",
  blocks: [],
  tail: "Step: test\nReply with the one word OK.",
};

interface Failure extends Advice {
  stage: TestStage;
  /** Nothing was sent, so the stages before it were not tried either. */
  untried?: boolean;
}

export async function testConnection(
  roster: Roster,
  connection: Connection,
  signal: AbortSignal,
): Promise<TestReport> {
  checkModel(connection);
  const obstacle = await obstacleTo(roster, connection);
  if (obstacle) return report(obstacle, passedDetails(connection, ""));
  const provider = await providerOf(connection, roster.vault);
  const seat = await roster.describe(connection);
  const member = await memberOf(seat, provider);
  const deadline = AbortSignal.timeout(DEADLINE_S * 1000);
  const started = performance.now();
  const maxOutputTokens = Math.min(
    seat.thinkingTokens ?? OUTPUT_TOKENS,
    seat.maxOutputTokens ?? Infinity,
    seat.contextTokens / 2 | 0,
  );
  const trace = new Trace();
  const call = callOf(maxOutputTokens, AbortSignal.any([signal, deadline]));
  const heard = await member.speak({ ...call, effort: connection.effort, trace });
  const reply = { ...heard, ...await wrongPath(endpointOf(provider), heard, trace) };
  const seconds = Math.ceil((performance.now() - started) / 100) / 10;
  const said = JSON.stringify(reply.text.trim().slice(0, 60));
  const details = passedDetails(connection, `${seat.model} answered ${said} in ${seconds} s.`);
  const failure = failureOf(reply, deadline.aborted);
  const kind = deadline.aborted ? "timeout" : reply.fault?.kind ?? "unreadable";
  const fault = failure && { kind, message: failure.message };
  await roster.calls.keep({ meeting: null, step: "test", seat, trace, fault });
  if (!failure) await roster.failedTests.clear(connection);
  else if (reply.fault && blamesConnection(reply.fault, failure.stage)) {
    await roster.failedTests.add(connection, reply.fault);
  }
  // A server that was not reached is asked for its list before the next start.
  if (failure?.stage === "reach") await roster.connections.note(connection.id, { doubted: true });
  return report(failure, details);
}

/** A wrong path can answer 200 with some other JSON or text, which reads as a reply that broke off. */
async function wrongPath(endpoint: Endpoint, { fault, text }: Reply, { transfers }: Trace) {
  const last = transfers.at(-1);
  if (fault?.kind !== "passing" || text || last?.status !== 200) return undefined;
  const { misdirected, UNKNOWN_PATH } = await import("../members/api/faults.ts");
  const isStream = /event-stream|ndjson/.test(last.responseHeaders["content-type"] ?? "");
  const isFromApi = /^\s*$|^(data|event):|"(error|choices|done)"/m.test(last.response);
  if (isStream || isFromApi && !UNKNOWN_PATH.test(last.response)) return undefined;
  const error = misdirected(endpoint, "something other than a model's reply");
  return { fault: error.fault, failedAt: error.failedAt };
}

function callOf(maxOutputTokens: number, signal: AbortSignal): Call {
  const quiet = { research: false, tools: [], onText() {}, onActivity() {} };
  return { prompt: PROMPT, cacheKey: "connection-test", maxOutputTokens, signal, ...quiet };
}

/** Ignores earlier failures and model lists, as the test call is about to show how things are now. */
async function obstacleTo(roster: Roster, connection: Connection): Promise<Failure | undefined> {
  const { type } = connection;
  const unjudged = { ...connection, doubted: false, wasListed: false };
  const problem = await roster.readiness.obstacleTo(unjudged, { fresh: true });
  if (!problem) return undefined;
  const said = adviceOf(problem);
  if (problem.code === "missing-key") return { stage: "key", ...said, untried: true };
  const status = isCliType(type) ? await roster.programs.status(type) : undefined;
  return { stage: status?.installed && !status.tooOld ? "key" : "reach", ...said };
}

function failureOf(reply: Reply & { failedAt?: TestStage }, late: boolean): Failure | undefined {
  if (late) {
    const message = `No reply came in ${DEADLINE_S} s. Check the server's load, and try again.`;
    return { stage: reply.failedAt ?? "reply", message };
  }
  if (reply.fault) return { stage: reply.failedAt ?? "reply", ...reply.fault };
  if (reply.text.trim()) return undefined;
  return { stage: "reply", message: "The model's reply was empty. Try another model." };
}

function passedDetails(connection: Connection, reply: string): Record<TestStage, string> {
  if (isCliType(connection.type)) {
    return { reach: `${providerLabel(connection)} is installed.`, key: "It is signed in.", reply };
  }
  const keyed = connection.sealedKey || endpointOf(connection).key;
  const key = keyed ? "The key was not refused." : "No key is needed.";
  return { reach: `${providerAddress(connection)} answers.`, key, reply };
}

function report(failure: Failure | undefined, passed: Record<TestStage, string>): TestReport {
  const failedAt = failure ? TestStage.options.indexOf(failure.stage) : Infinity;
  const stages = TestStage.options.map((stage, position): TestReport["stages"][number] => {
    if (failure?.stage === stage) {
      return { stage, status: "failed", detail: failure.message, remedies: failure.remedies };
    }
    return position > failedAt || failure?.untried
      ? { stage, status: "skipped", detail: "Not tried." }
      : { stage, status: "passed", detail: passed[stage] };
  });
  return { ok: !failure, stages };
}
