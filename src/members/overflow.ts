// Reads a provider's refusal of a prompt that is too long.
import type { Overflow } from "../rules/core/call.ts";

/** Each names the model's `limit`, and some the tokens that they `counted` in the prompt. */
const WORDINGS = [
  // Anthropic, and Claude Code
  /too long: (?<counted>\d+) tokens > (?<limit>\d+)/,
  /exceed context limit: (?<counted>\d+) \+ \d+ > (?<limit>\d+)/,
  // OpenAI
  /configured limit of (?<limit>\d+) tokens(\. your messages resulted in (?<counted>\d+))?/,
  /maximum context length is (?<limit>\d+).{0,60}(resulted in|request has) (?<counted>\d+)/,
  // Gemini
  /input token count (\((?<counted>\d+)\) )?exceeds the maximum[a-z ]*\(?(?<limit>\d+)/,
  // xAI
  /maximum prompt length is (?<limit>\d+)( but the request contains (?<counted>\d+))?/,
  // llama.cpp
  /\((?<counted>\d+) tokens\) exceeds the available context size \((?<limit>\d+)/,
  /\bn_ctx\W{1,5}(?<limit>\d+)/,
  // Hugging Face's text-generation-inference
  /`inputs` tokens \+ `max_new_tokens` must be <= (?<limit>\d+)\. given: (?<counted>\d+)/,
  // Moonshot
  /exceeded model token limit: (?<limit>\d+)/,
  // OpenRouter, vLLM, DeepSeek, Mistral and LM Studio
  /(?:context|maximum model) (?:length|window|size) (?:is |of |\()(?:only )?(?<limit>\d+)/,
  /model with (?<limit>\d+) maximum context length/,
];

/** OpenAI and Groq refuse for good a request above the account's tokens a minute. */
const ACCOUNT_LIMIT = /request too large.{0,200}?limit (?<limit>\d+)/;

const plain = (body: string): string =>
  body.slice(0, 10_000).toLowerCase().replaceAll("\\u003e", ">").replaceAll("\\u003c", "<")
    .replace(/(?<=\d),(?=\d{3}\b)/g, "");

export const statesLimit = (body: string): boolean =>
  WORDINGS.some((wording) => wording.test(plain(body)));

/** What the refusal says of sizes, which may be nothing. */
export function overflowIn(body: string): Overflow {
  const text = plain(body);
  const found = WORDINGS.map((wording) => text.match(wording)?.groups).find(Boolean);
  const accountLimit = text.match(ACCOUNT_LIMIT)?.groups?.limit;
  if (!found) return accountLimit ? { limit: Number(accountLimit), ofAccount: true } : {};
  return { limit: Number(found.limit), ...found.counted && { counted: Number(found.counted) } };
}
