// Servers differ in what they accept. A refusal that names the obstacle changes the next request.
import { POLICY_REFUSAL } from "../outages.ts";
import { Malformed, type ProviderError, UNKNOWN_MODEL } from "./faults.ts";
import { addressOf, type ApiTarget, isVendorAddress } from "./vendors.ts";

export interface Quirks {
  /** The server has chat completions and no Responses. */
  chatOnly?: boolean;
  maxCompletionTokens?: boolean;
  noStreamOptions?: boolean;
  noSystemRole?: boolean;
  noCacheHints?: boolean;
  noReasoningReplay?: boolean;
  noSchema?: boolean;
  /** Claude refuses its earlier thinking once the tool results before it have been cleared. */
  dropStaleThinking?: boolean;
  outputLimit?: number;
}

const NAMED: [keyof Quirks, RegExp][] = [
  [
    "maxCompletionTokens",
    /(use|try) \W*max_completion_tokens|max_tokens\W* is (not |un)supported/i,
  ],
  ["noStreamOptions", /stream_options|include_usage/],
  [
    "noSystemRole",
    /system (role|message)s? (is |are )?not supported|developer instruction is not/i,
  ],
  ["noReasoningReplay", /reasoning_content.{0,60}(unsupported|not (allowed|permitted))/],
  ["noCacheHints", /prompt_cache|cache_control/],
];

const STALE_THINKING = /bound to a different conversation|invalid \W*signature\W* in \W*thinking/i;
const MODEL_LIMIT =
  /max_?\w*tokens.*?(?:at most|less than or equal to|maximum value (?:is|of)|<=|\d >(?! \d+ -))\D{0,3}(\d+)/i;
export const LEAST_OUTPUT = 256;

const learned = new Map<string, Quirks>();
const idOf = (target: ApiTarget): string => `${target.type} ${addressOf(target)} ${target.model}`;

export const knownQuirks = (target: ApiTarget): Quirks => ({ ...learned.get(idOf(target)) });

export function remember(target: ApiTarget, quirks: Quirks): void {
  learned.set(idOf(target), { ...knownQuirks(target), ...quirks });
}

/** What to do differently after this refusal, if anything is left to try. */
export function adjust(
  target: ApiTarget,
  quirks: Quirks,
  error: ProviderError,
  sent: { schema: boolean; research: boolean; maxOutputTokens: number },
): Quirks | undefined {
  const { complaint, fault, failedAt } = error;
  if (fault.maxImages !== undefined) return undefined;
  if (lacksResponses(target, error) && !quirks.chatOnly && !sent.research) {
    return { ...quirks, chatOnly: true };
  }
  if (!complaint) return undefined;
  const { status, body } = complaint;
  const lasting = (change: Quirks) => {
    remember(target, change);
    return { ...quirks, ...change };
  };
  const isLower = (limit: number) => limit >= LEAST_OUTPUT && limit < sent.maxOutputTokens;

  const room = roomLeft(body);
  if (isLower(room) && !quirks.outputLimit) return { ...quirks, outputLimit: room };
  if (failedAt === "key" || status === 429 || POLICY_REFUSAL.test(body)) return undefined;
  if (STALE_THINKING.test(body) && !quirks.dropStaleThinking) {
    // Anthropic drops only what is stale. Elsewhere all of it is left out, so only for this request.
    const change = { dropStaleThinking: true };
    return target.type === "anthropic" ? lasting(change) : { ...quirks, ...change };
  }
  const modelLimit = Number(body.match(MODEL_LIMIT)?.[1]);
  if (isLower(modelLimit)) return lasting({ outputLimit: modelLimit });
  const named = NAMED.find(([quirk, pattern]) => !quirks[quirk] && pattern.test(body));
  if (named) return lasting({ [named[0]]: true });
  if (UNKNOWN_MODEL.test(body)) return undefined;
  // Refusals of a schema share no wording, and llama.cpp's have status 500.
  const maybeSchema = fault.kind === "final" || /grammar|schema|response_format/i.test(body);
  return sent.schema && maybeSchema ? { ...quirks, noSchema: true } : undefined;
}

/** Many gateways have no Responses, and llama.cpp's leaves out fields that OpenAI's has. */
function lacksResponses(target: ApiTarget, error: ProviderError): boolean {
  if (!["openai", "grok"].includes(target.type) || isVendorAddress(target)) return false;
  const { status = 0, body = "" } = error.complaint ?? {};
  return error instanceof Malformed || [404, 405].includes(status) && !UNKNOWN_MODEL.test(body);
}

/** The output that this one request has room for: in OpenRouter's balance, or in the context. */
function roomLeft(body: string): number {
  const affordable = body.match(/can only afford (\d+)/)?.[1];
  if (affordable) return Number(affordable);
  const context = body.match(/maximum context length is (\d+)/)?.[1];
  const input = body.match(/(\d+) (?:input tokens|in the messages|of text input)/)?.[1];
  return Number(context) - Number(input);
}
