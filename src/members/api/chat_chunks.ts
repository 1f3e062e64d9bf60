// Servers bend the form of a chat completion's chunks. This mends what has one clear meaning, and
// leaves the rest for the SDK to refuse.
import * as z from "zod";

/** Only a broken server sends more in one reply. */
const MOST_CALLS = 1000;

const FINISH_REASONS: [RegExp, string][] = [
  [/^(stop|eos|eos_token|end_turn|stop_sequence|complete|completed)$/i, "stop"],
  [/^(tool_calls?|tool_use|function_call)$/i, "tool_calls"],
  [
    /^(length|model_length|max_(output_|completion_)?tokens|token_limit)$|^model_context_/i,
    "length",
  ],
  [
    /^(content_filter(ed)?|safety|recitation|blocklist|prohibited_content|spii|refusal|sensitive|guardrail_intervened)$/i,
    "content_filter",
  ],
];

const usualReason = (reason: string): string =>
  FINISH_REASONS.find(([pattern]) => pattern.test(reason))?.[1] ?? reason;

const isProper = (reason: string): boolean => reason === "stop" || reason === "tool_calls";

/** For a field that the answer does not depend on. */
const orNothing = <Schema extends z.ZodType>(schema: Schema) => schema.nullish().catch(undefined);

const CallPiece = z.object({
  index: orNothing(z.number()),
  id: orNothing(z.string()),
  function: z.object({ name: z.string().nullish(), arguments: z.unknown().optional() }).nullish(),
  extra_content: z.unknown().optional(),
});

const Delta = z.object({
  content: z.unknown().optional(),
  refusal: z.unknown().optional(),
  reasoning: orNothing(z.string()),
  reasoning_content: orNothing(z.string()),
  reasoning_details: z.unknown().optional(),
  tool_calls: z.array(CallPiece).nullish(),
});

const count = orNothing(z.number());
const Chunk = z.object({
  error: z.unknown().optional(),
  object: z.unknown().optional(),
  choices: z.array(z.object({
    delta: Delta.nullish(),
    message: orNothing(Delta),
    error: z.unknown().optional(),
    finish_reason: z.string().nullish(),
    /** OpenRouter's: the reason as the model's own provider gave it. */
    native_finish_reason: orNothing(z.string()),
  })).nullish(),
  usage: orNothing(z.looseObject({
    prompt_tokens: count,
    completion_tokens: count,
    total_tokens: count,
    prompt_tokens_details: orNothing(z.looseObject({ cached_tokens: count })),
    completion_tokens_details: orNothing(z.looseObject({ reasoning_tokens: count })),
  })),
});

interface WholeCall {
  index?: number | null;
  id?: string | null;
  name: string;
  arguments: string;
  extra?: unknown;
}

/** Holds tool calls and the finish reason back until the end, as later chunks can change both. */
export class ChatChunks {
  /** The characters of tool calls that are held back. */
  held = 0;
  /** A chunk of its own gave the finish reason, so that only the usage can still be missing. */
  finished = false;
  #calls: WholeCall[] = [];
  #reason: string | undefined;
  #hasText = false;

  /** The chunk to pass on in place of this one. */
  mend(value: unknown): unknown {
    const chunk = Chunk.safeParse(value).data;
    if (!chunk) return { choices: "malformed" };
    const [choice] = chunk.choices ?? [];
    const error = chunk.error || choice?.error || chunk.object === "error" && value;
    if (error) return { error: typeof error === "string" ? { message: error } : error };

    // Some servers repeat the whole text as `message` when they have streamed it.
    const { tool_calls, ...delta } = choice?.delta ?? (this.#hasText ? {} : choice?.message ?? {});
    const goesOn = !!delta.content || !!tool_calls?.length;
    this.#hasText ||= !!delta.content;
    for (const piece of tool_calls ?? []) this.#addToCall(piece);
    if (goesOn) this.#reopen();
    const reason = choice?.finish_reason;
    if (reason && !/^(null|none)$/i.test(reason)) {
      const native = usualReason(choice.native_finish_reason ?? "");
      const cutShort = native === "length" || native === "content_filter";
      this.#finish(cutShort ? native : usualReason(reason));
      this.finished = !goesOn;
    }
    return { choices: [{ delta }], usage: chunk.usage };
  }

  /** The last chunk. It has no finish reason unless the server gave one. */
  ending(): unknown {
    const tool_calls = this.#calls.map((call, index) => ({
      index,
      id: call.id || crypto.randomUUID(),
      function: { name: call.name, arguments: call.arguments || "{}" },
      extra_content: call.extra,
    }));
    return { choices: [{ delta: { tool_calls }, finish_reason: this.#reason }] };
  }

  /** A gateway may add "stop" to a reply that was cut off, and that must not make it whole. */
  #finish(reason: string): void {
    if (!this.#reason || isProper(this.#reason)) this.#reason = reason;
  }

  #reopen(): void {
    this.finished = false;
    if (this.#reason && isProper(this.#reason)) this.#reason = undefined;
  }

  #addToCall({ index, id, function: given, extra_content }: z.infer<typeof CallPiece>): void {
    const name = given?.name ?? "";
    const input = given?.arguments ?? "";
    const text = typeof input === "string" ? input : JSON.stringify(input);
    const candidates = this.#calls.filter((call) => index == null || call.index === index);
    let call = candidates.findLast((call) => !!id && call.id === id) ?? candidates.at(-1);
    // Gemini numbers every call 0, or not at all: a second name is then a second call.
    const opens = /^\s*(\{|$)/.test(text);
    const isAnother = name && call?.name && (id ? id !== call.id : opens && isJson(call.arguments));
    if (!call || isAnother) {
      if (this.#calls.length >= MOST_CALLS) throw new SyntaxError("Too many tool calls.");
      call = { index, id, name, arguments: "" };
      this.#calls.push(call);
    }
    call.id ||= id;
    call.name ||= name;
    call.arguments += text;
    call.extra ??= extra_content;
    this.held += name.length + text.length;
  }
}

function isJson(text: string): boolean {
  try {
    JSON.parse(text);
    return true;
  } catch {
    return false;
  }
}
