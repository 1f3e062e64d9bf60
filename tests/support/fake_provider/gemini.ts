// The Gemini API.
import { data, textOf } from "./wire.ts";

const FINISH_REASONS = { stop: "STOP", length: "MAX_TOKENS", filter: "SAFETY" };

const chunk = (parts, fields) => ({
  candidates: [{ index: 0, content: { role: "model", parts }, ...fields }],
});

function last({ toolCalls, finishReason, sources, usage }, parts = []) {
  const calls = toolCalls.map(({ name, input }) => (
    { functionCall: { name, args: input }, thoughtSignature: "signed" }
  ));
  const groundingMetadata = {
    webSearchQueries: ["scripted search"],
    groundingChunks: sources.map(({ url, title }) => ({ web: { uri: url, title } })),
  };
  return {
    ...chunk([...parts, ...calls], {
      finishReason: FINISH_REASONS[finishReason],
      ...sources.length && { groundingMetadata },
    }),
    usageMetadata: usage && {
      promptTokenCount: usage.input,
      cachedContentTokenCount: usage.cachedInput,
      candidatesTokenCount: usage.output,
      totalTokenCount: usage.input + usage.output,
    },
  };
}

const error = (code, message) => ({ error: { code, message, status: "UNAVAILABLE" } });

export const gemini = {
  name: "gemini",
  route: /:(streamG|g)enerateContent$/,
  read(body, path) {
    const parts = body.contents.flatMap((content) => content.parts);
    const config = body.generationConfig;
    return {
      model: decodeURIComponent(path.match(/models\/(.+):/)[1]),
      stream: path.includes(":stream"),
      text: textOf([body.systemInstruction?.parts, parts]),
      tools: (body.tools ?? []).flatMap((tool) =>
        tool.functionDeclarations?.map(({ name }) => name) ?? Object.keys(tool)
      ),
      toolResults: parts.filter((part) => part.functionResponse)
        .map(({ functionResponse }) => textOf(functionResponse.response.content)),
      schema: config?.responseJsonSchema ?? config?.responseSchema,
    };
  },
  whole: (turn) => last(turn, [{ text: turn.text }]),
  stream: (turn) => ({
    opening: [
      ...turn.reasoning ? [{ text: turn.reasoning, thought: true }] : [],
      ...turn.pieces.map((text) => ({ text })),
    ].map((part) => data(chunk([part]))),
    ending: [data(last(turn))],
  }),
  error,
  errorEvent: (message) => data(error(503, message)),
};
