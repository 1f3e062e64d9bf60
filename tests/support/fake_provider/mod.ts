// A scripted stand-in for every provider protocol, on loopback.
import { anthropic } from "./anthropic.ts";
import { chat } from "./chat.ts";
import { gemini } from "./gemini.ts";
import { listModels, MODELS, showModel } from "./models.ts";
import { ollama } from "./ollama.ts";
import { readPrompt } from "./prompt.ts";
import { responses } from "./responses.ts";
import { agreeable } from "./scripts.ts";
import { pause, streamOf } from "./wire.ts";

export { agreeable, argument, quoteFrom, reply, rulingsOf } from "./scripts.ts";
export { MODELS };

const PROTOCOLS = [responses, anthropic, gemini, chat, ollama];
const API_ROOTS = { gemini: "/v1beta", claude: "" };

/**
 * Use with `await using`. `script(request)` answers each model call with a string, with undefined
 * for an agreeable default, or with:
 *
 * - `text`, `reasoning`, `toolCalls: [{ name, input }]` (a string input is a custom tool call)
 * - `sources: [{ url, title, date }]`, as if the provider had searched
 * - `usage: { input, cachedInput, cacheWrite, output, cost }`, or null to report none
 * - `finishReason`: "stop", "length" or "filter"
 * - `status`, `headers`, `body`: an error, or a raw response in place of the protocol's
 * - `delayMs` before the response, `chunkDelayMs` between its events
 * - `cutAfter`: the stream ends after this many characters of text, with no proper ending
 * - `streamError`: the stream ends in an error event with this message
 * - `hang`: nothing arrives, or with `text`, nothing arrives after it
 *
 * `requests` holds the model calls, and `listings` the requests for a model list. `onList(request)`
 * may answer one of those with `status`, `headers`, `body`, `delayMs` or `hang`.
 */
export function startFakeProvider(script, { port = 0, models = MODELS, onList } = {}) {
  const requests = [];
  const listings = [];
  const closing = new AbortController();

  async function answerCall(protocol, received) {
    const parts = protocol.read(received.body, received.path);
    const request = { ...received, protocol: protocol.name, ...parts, ...readPrompt(parts.text) };
    requests.push(request);
    const answer = asAnswer(await script?.(request));
    if (answer.text === undefined && !answer.toolCalls && !answer.hang && !answer.reasoning) {
      answer.text = agreeable(request);
    }
    return await interruption(answer, protocol) ?? render(protocol, request, answer);
  }

  async function answerListing(request) {
    if (!request.path.endsWith("/key")) listings.push(request);
    return await interruption(asAnswer(await onList?.(request)), chat) ??
      Response.json(listModels(request, models));
  }

  async function interruption({ delayMs, hang, text, status = 200, headers, body }, protocol) {
    await pause(hang && text === undefined ? Infinity : delayMs, closing.signal);
    if (closing.signal.aborted) return new Response(null, { status: 503 });
    if (typeof body === "string") return new Response(body, { status, headers });
    if (body === undefined && status === 200) return undefined;
    return Response.json(body ?? protocol.error(status, `Scripted failure ${status}`), {
      status,
      headers,
    });
  }

  function render(protocol, request, answer) {
    const turn = asTurn(request, answer);
    const { headers } = answer;
    if (!request.stream) return Response.json(protocol.whole(turn), { headers });
    return new Response(streamOf(protocol, turn, answer, closing.signal), {
      headers: { "content-type": protocol.contentType ?? "text/event-stream", ...headers },
    });
  }

  const server = Deno.serve({ hostname: "127.0.0.1", port, onListen() {} }, async (incoming) => {
    const { pathname: path, searchParams } = new URL(incoming.url);
    const headers = Object.fromEntries(incoming.headers);
    const received = { type: path.split("/")[1], path, headers };
    // Codex tries a WebSocket first, and only this status makes it fall back at once.
    if (headers.upgrade) return new Response(null, { status: 426 });
    if (incoming.method === "GET" && /\/(models|api\/tags|key)$/.test(path)) {
      return await answerListing({ ...received, query: Object.fromEntries(searchParams) });
    }
    if (path.endsWith("/api/show")) return Response.json(showModel(await incoming.json(), models));
    const protocol = PROTOCOLS.find(({ route }) => route.test(path));
    if (incoming.method !== "POST" || !protocol) {
      return Response.json(chat.error(404, `No route ${path}`), { status: 404 });
    }
    return await answerCall(protocol, { ...received, body: await incoming.json() });
  });

  const url = `http://127.0.0.1:${server.addr.port}`;
  return {
    url,
    /** For a connection type or preset. `claude` gives ANTHROPIC_BASE_URL, which has no `/v1`. */
    baseUrl: (type) => `${url}/${type}${API_ROOTS[type] ?? "/v1"}`,
    requests,
    listings,
    async [Symbol.asyncDispose]() {
      closing.abort();
      await server.shutdown();
    },
  };
}

const asAnswer = (answer) => typeof answer === "string" ? { text: answer } : { ...answer };

/** What the model says, with every default filled in. */
function asTurn(request, answer) {
  const { reasoning, sources = [], finishReason = "stop", toolCalls = [] } = answer;
  const text = (answer.text ?? "").slice(0, answer.cutAfter);
  const tokens = (text) => Math.ceil(text.length / 4);
  const usage = {
    input: tokens(request.text),
    cachedInput: 0,
    cacheWrite: 0,
    output: tokens(text),
  };
  return {
    id: crypto.randomUUID().slice(0, 8),
    model: request.model,
    text,
    pieces: text.match(/.{1,24}/gsu) ?? [],
    reasoning,
    sources,
    finishReason,
    toolCalls: toolCalls.map((call) => ({
      id: `call_${crypto.randomUUID().slice(0, 8)}`,
      input: {},
      ...call,
    })),
    usage: answer.usage === null ? undefined : { ...usage, ...answer.usage },
  };
}
