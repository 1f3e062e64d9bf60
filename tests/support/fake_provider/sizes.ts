// Models with a true context size and a need to think, and each vendor's words for a long prompt.
const refusal = (message, more, status = 400) => ({
  status,
  body: { error: { message, ...more } },
});
const EXCEEDED = { code: "context_length_exceeded" };

export const TOO_LONG = {
  openai: (limit, count) =>
    refusal(
      `Input tokens exceed the configured limit of ${limit} tokens. Your messages resulted in ${count} tokens. Please reduce the length of the messages.`,
      EXCEEDED,
    ),
  unnumbered: () =>
    refusal(
      "Your input exceeds the context window of this model. Please adjust your input and try again.",
      EXCEEDED,
    ),
  anthropic: (limit, count) => refusal(`prompt is too long: ${count} tokens > ${limit} maximum`),
  gemini: (limit, count) =>
    refusal(
      `The input token count (${count}) exceeds the maximum number of tokens allowed (${limit}).`,
    ),
  grok: (limit, count) =>
    refusal(
      `This model's maximum prompt length is ${limit} but the request contains ${count} tokens.`,
    ),
  openrouter: (limit, count) =>
    refusal(
      `This endpoint's maximum context length is ${limit} tokens. However, you requested about ${count} tokens.`,
    ),
  huggingface: (limit, count) =>
    refusal(
      `Input validation error: \`inputs\` tokens + \`max_new_tokens\` must be <= ${limit}. Given: ${count} \`inputs\` tokens and 8192 \`max_new_tokens\``,
      {},
      422,
    ),
  compatible: (limit, count) =>
    refusal(
      `request (${count} tokens) exceeds the available context size (${limit} tokens), try increasing it`,
    ),
};

export function holding(limit, wording, charactersPerToken = 4) {
  return ({ text }) => {
    const count = Math.ceil(text.length / charactersPerToken);
    return count > limit ? TOO_LONG[wording](limit, count) : undefined;
  };
}

export const outputLimitOf = ({ body }) =>
  body.max_output_tokens ?? body.max_tokens ?? body.generationConfig?.maxOutputTokens ??
    body.options?.num_predict;

/** It thinks as long whatever the limit, and what is cut off is billed. */
export const thinkingFor = (tokens) => (request) => {
  const limit = outputLimitOf(request);
  return limit > tokens
    ? { usage: { output: tokens + 100 } }
    : { text: "", reasoning: "Hmm.", finishReason: "length", usage: { output: limit } };
};
