// Turns what went wrong with a request into a fault that says what to do about it.
import type { TestStage } from "../../contract/connection.ts";
import { quoted } from "../../lib/text.ts";
import type { Fault } from "../../rules/core/call.ts";
import { type Advice, advice, CONTEXT, remedy, withEdit } from "../../rules/core/refusal.ts";
import { withoutImageData } from "../image_data.ts";
import { AFTER_REFUSAL, outageIn, POLICY_REFUSAL, waitNamedIn } from "../outages.ts";
import { overflowIn, statesLimit } from "../overflow.ts";
import { imageLimitIn } from "../sight.ts";
import { type Credentials, scrubError } from "./scrub.ts";
import { addressOf, type Endpoint, isVendorAddress, PRESETS, VENDORS } from "./vendors.ts";

/** A provider's own account of a failure. */
export interface Complaint {
  status: number;
  body: string;
  headers?: Headers;
  /** The error came within a stream and named no status, so `status` is Moot's own. */
  guessed?: boolean;
}

export class ProviderError extends Error {
  constructor(
    readonly fault: Fault,
    readonly failedAt: TestStage = "reply",
    /** Unscrubbed: for deciding what to send next, never for showing. */
    readonly complaint?: Complaint,
  ) {
    super(fault.message);
  }

  /** The HTTP status, where the provider answered with an error. */
  get status(): number | undefined {
    return this.complaint?.status;
  }
}

export const failure = (
  kind: Fault["kind"],
  said: string | Advice,
  failedAt?: TestStage,
): ProviderError => new ProviderError({ kind, ...advice`${said}` }, failedAt);

interface Diagnosis {
  kind: Fault["kind"];
  failedAt?: TestStage;
  statuses?: number[];
  says?: Pick<RegExp, "test">;
  advice(endpoint: Endpoint): string | Advice;
}

export const UNKNOWN_MODEL =
  /model_not_found|"model: |(unknown|valid|no such) model|model.{0,120}(not found|not exist|not supported by any|decommissioned|deprecated|retired|no longer)/i;

const TOO_LONG =
  /context[ _](length|size|window|limit)|(prompt|input) is too long|maximum prompt length|input token count.*exceeds|request too large|reduce the length of the messages/i;

/** Anthropic's answer to a key that spans workspaces. */
export const WANTS_WORKSPACE = /anthropic-workspace-id/;

/** LM Studio says this under status 200. */
export const UNKNOWN_PATH = /Unexpected endpoint or method/;

/** First match wins. Vendors disagree on statuses, so their words come before the plain ones. */
const DIAGNOSES: Diagnosis[] = [
  {
    kind: "final",
    failedAt: "key",
    says: WANTS_WORKSPACE,
    advice: () =>
      advice`Give the workspace's id in the header anthropic-workspace-id${
        withEdit("NAME --header anthropic-workspace-id:ID")
      }.`,
  },
  {
    kind: "final",
    says: /DeploymentNotFound/,
    advice: () =>
      advice`On Azure, give the deployment's name as the model${
        withEdit("NAME --model DEPLOYMENT")
      }.`,
  },
  {
    kind: "final",
    failedAt: "key",
    statuses: [401],
    says: /api_key_invalid|(invalid|incorrect) (x-)?api[ _-]key|api key (not valid|expired)/i,
    advice: keyAdvice,
  },
  {
    kind: "final",
    failedAt: "key",
    statuses: [402],
    says:
      /insufficient_quota|usage_not_included|credit[ _]balance|spend(ing)?[ _](limit|cap)|api usage limits|key limit exceeded|any credits|available credits/i,
    advice: () => "The account is out of credit or at its spending cap: raise it, then resume.",
  },
  { kind: "final", says: POLICY_REFUSAL, advice: () => AFTER_REFUSAL },
  {
    kind: "final",
    says: /free-models-per-day|PerDay|limit: 0\b/,
    advice: () => "The quota for this model is used up: resume tomorrow, or move to a paid plan.",
  },
  {
    kind: "final",
    says: { test: (body) => !!imageLimitIn(body) },
    advice: (endpoint) => REJECTED.advice(endpoint),
  },
  {
    kind: "unfit",
    statuses: [413],
    says: { test: (body) => TOO_LONG.test(body) || statesLimit(body) },
    advice: () =>
      advice`The prompt is more than this model takes: set its true size with ${CONTEXT}.`,
  },
  {
    kind: "final",
    says: /not support tools|support tool use|enable-auto-tool-choice|tools param requires/i,
    advice: () => "Workspaces and long documents need tool calls: seat a model that has them.",
  },
  {
    kind: "final",
    says: /requires more system memory/,
    advice: () => advice`Lower the connection's ${CONTEXT}, or choose a smaller model.`,
  },
  {
    kind: "passing",
    statuses: [429],
    says: /rate_limit_exceeded|slow_down/,
    advice: () => "It is limiting requests: try again shortly.",
  },
  { kind: "final", says: UNKNOWN_MODEL, advice: modelAdvice },
  {
    kind: "final",
    failedAt: "key",
    statuses: [403],
    advice: () => advice`Check that the key may use this model, from this region.${THEN_TEST}`,
  },
  {
    kind: "final",
    statuses: [404, 405, 410],
    says: UNKNOWN_PATH,
    advice: (endpoint) =>
      isVendorAddress(endpoint)
        ? modelAdvice(endpoint)
        : advice`Check the model's name, and the base URL, which usually ends in /v1.${THEN_TEST}`,
  },
];

const THEN_TEST = remedy("edit-connection", " `moot connections test` tries a change.");
const WITH_TEST = remedy("edit-connection", " with `moot connections test`");
const TROUBLE: Diagnosis = { kind: "passing", advice: () => "Try again shortly." };
const REJECTED: Diagnosis = {
  kind: "final",
  advice: () => advice`Check the connection's model and settings${WITH_TEST}.`,
};

function keyAdvice(endpoint: Endpoint): Advice {
  const page = isVendorAddress(endpoint) ? ` from ${VENDORS[endpoint.type].keyPage}` : "";
  const cause = endpoint.key ? "The key was refused" : "It needs a key";
  const headers = endpoint.headers ? " Check its headers too." : "";
  return advice`${cause}: save a working one${page}${withEdit("NAME --key-stdin")}.${headers}`;
}

function modelAdvice({ preset }: Endpoint): Advice {
  const pull = preset === "ollama" ? "fetch it with `ollama pull`, or " : "";
  const listed = remedy("edit-connection", " that `moot models` lists");
  return advice`The model is unknown or retired: ${pull}choose one${listed}.`;
}

export function providerName(endpoint: Endpoint): string {
  if (isVendorAddress(endpoint)) return VENDORS[endpoint.type].label;
  const label = endpoint.preset ? PRESETS[endpoint.preset].label : "The server";
  return `${label} at ${new URL(addressOf(endpoint)).host}`;
}

export function complained(endpoint: Endpoint, complaint: Complaint): ProviderError {
  const { status, body } = complaint;
  const isTransient = status >= 500 && status !== 501 || status === 408 || status === 409;
  const { kind, failedAt, advice: how } =
    DIAGNOSES.find(({ statuses, says }) => statuses?.includes(status) || says?.test(body)) ??
      (isTransient ? TROUBLE : REJECTED);
  const words = clippedLine(wordsOf(body), endpoint);
  const cause = `${providerName(endpoint)} answered ${status}${words && `: ${quoted(words)}`}.`;
  return new ProviderError(
    {
      kind,
      ...kind === "unfit" && { overflow: overflowIn(body) },
      ...imageLimitIn(body),
      ...advice`${cause} ${how(endpoint)}`,
      ...kind === "passing" && waitFor(complaint),
    },
    failedAt,
    complaint,
  );
}

const NOT_THERE = /refused|certificate|UnknownIssuer|corrupt message/i;
const NO_SUCH_HOST = /name or service|name resolution|nodename|no such host|no address/i;

export function unreachable(endpoint: Endpoint, cause: string): ProviderError {
  const how = endpoint.preset
    ? `Start it (\`${PRESETS[endpoint.preset].start}\`), or correct the base URL.`
    : `Check ${
      isVendorAddress(endpoint) ? "the network" : "that it is running, and the base URL"
    }.`;
  const message = `${providerName(endpoint)} could not be reached: ${
    clippedLine(cause, endpoint)
  }. `;
  // A vendor's name that does not resolve means that the network is down, as just after sleep.
  const absent = NOT_THERE.test(cause) || NO_SUCH_HOST.test(cause) && !isVendorAddress(endpoint);
  return new ProviderError(
    { kind: "passing", message: message + how, ...!absent && { outage: "error" } },
    "reach",
  );
}

/** A certificate or a proxy stands in the way, so the provider itself may be well. */
export class Blocked extends ProviderError {
  constructor(kind: Fault["kind"], message: string) {
    super({ kind, message }, "reach");
  }
}

/** A request that got no response. `causes` is Deno's whole account, and `cause` the last of it. */
export function unanswered(endpoint: Endpoint, causes: string, cause: string): ProviderError {
  const name = providerName(endpoint);
  const said = clippedLine(cause, endpoint);
  if (/invalid peer certificate/.test(causes)) {
    const how = /UnknownIssuer/.test(causes)
      ? "Add its authority to the system's certificates, or name the file in NODE_EXTRA_CA_CERTS, " +
        "then run `moot server restart`."
      : "Check the base URL and this machine's clock.";
    return new Blocked("final", `${name} has a certificate that is not trusted (${said}). ${how}`);
  }
  if (!/\(Connect\):.*\b(tunnel|proxy)\b/i.test(causes)) return unreachable(endpoint, cause);
  const how = "Check HTTPS_PROXY and NO_PROXY, then run `moot server restart`.";
  return new Blocked("passing", `${name} could not be reached through the proxy: ${said}. ${how}`);
}

/** Something answered, but not as this kind of API does. */
export function misdirected(endpoint: Endpoint, what: string): ProviderError {
  const how = "Set the base URL to the API's own address, which usually ends in /v1.";
  const message = `${providerName(endpoint)} answered with ${what}. ${how}`;
  return failure("final", message, "reach");
}

/** A stream that this kind of API would never send. */
export class Malformed extends ProviderError {
  // The parser's own words would quote the stream, which may hold any part of the key.
  constructor(endpoint: Endpoint) {
    const how = "If it keeps happening, check the connection's type and base URL.";
    super({
      kind: "passing",
      message: `${providerName(endpoint)} sent a malformed reply. ${how}`,
    });
  }
}

/** Scrubs before it shortens, so that no cut leaves half of a key. */
export function clippedLine(text: string, credentials?: Credentials): string {
  const line = scrubError(withoutImageData(text), credentials).replace(/[\s\p{Cc}]+/gu, " ").trim();
  return line.length > 400 ? `${line.slice(0, 400)}…` : line.replace(/\.$/, "");
}

function wordsOf(body: string): string {
  try {
    const [reply] = [JSON.parse(body)].flat();
    const error = reply.error ?? reply.detail ?? reply;
    // OpenRouter's message is only "Provider returned error"; the provider's own is in `raw`.
    const words = [error.message ?? error, error.metadata?.raw];
    return words.filter((part) => typeof part === "string").join(": ") || body;
  } catch {
    return /^\s*</.test(body) ? body.match(/<title>([^<]*)/i)?.[1] ?? "" : body;
  }
}

function waitFor(complaint: Complaint): Pick<Fault, "retryAfterMs" | "outage"> {
  const { body, status, guessed } = complaint;
  const retryAfterMs = retryAfter(complaint);
  const outage = outageIn(body, guessed ? undefined : status) ?? "error";
  return { outage, ...retryAfterMs && { retryAfterMs } };
}

function retryAfter({ headers, body }: Complaint): number | undefined {
  const header = (name: string) => headers?.get(name) ?? "";
  // The provider's own clock, as this machine's may be wrong.
  const now = Date.parse(header("date")) || Date.now();
  return [
    Number(header("retry-after-ms")),
    Number(header("retry-after")) * 1000,
    Date.parse(header("retry-after").match(/.*GMT$/)?.[0] ?? "") - now,
    waitNamedIn(body) ?? 0,
  ].find((ms) => ms > 0 && Number.isFinite(ms));
}
