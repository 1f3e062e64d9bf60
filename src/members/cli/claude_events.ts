// Reads `claude --print --output-format stream-json`.
import * as z from "zod";
import type { Activity, Usage } from "../../rules/core/call.ts";
import type { CommandRun } from "../../rules/core/cited_command.ts";
import type { Call } from "../member.ts";
import { type CliAdapter, type CliOutcome, emptyOutcome } from "./adapter.ts";

const count = z.number().catch(0);
const Tokens = z.object({
  input_tokens: count,
  cache_read_input_tokens: count,
  cache_creation_input_tokens: count,
  output_tokens: count,
});

const Streamed = z.discriminatedUnion("type", [
  z.object({ type: z.literal("message_start"), message: z.object({ usage: Tokens }) }),
  z.object({ type: z.literal("content_block_delta"), delta: z.object({ text: z.string() }) }),
  z.object({
    type: z.literal("message_delta"),
    delta: z.object({ stop_reason: z.string().nullish() }),
    usage: Tokens,
  }),
]);

const Block = z.discriminatedUnion("type", [
  z.object({
    type: z.literal("tool_use"),
    id: z.string(),
    name: z.string(),
    input: z.record(z.string(), z.unknown()),
  }),
  z.object({
    type: z.literal("tool_result"),
    tool_use_id: z.string(),
    content: z.unknown(),
    is_error: z.boolean().catch(false),
  }),
]);

const ResultText = z.union([
  z.string(),
  z.array(z.object({ text: z.string().catch("") }))
    .transform((parts) => parts.map(({ text }) => text).join("\n")),
]).catch("");

const Result = z.object({
  type: z.literal("result"),
  subtype: z.string(),
  is_error: z.boolean(),
  result: z.string().catch(""),
  errors: z.array(z.string()).catch([]),
  stop_reason: z.string().nullish(),
  structured_output: z.unknown().optional(),
  api_error_status: z.number().nullish(),
  startup_failure_reason: z.string().nullish(),
  total_cost_usd: z.number().nullable().catch(null),
  session_id: z.string().optional(),
  usage: Tokens,
});

const Event = z.discriminatedUnion("type", [
  Result,
  z.object({
    type: z.literal("rate_limit_event"),
    rate_limit_info: z.object({
      isUsingOverage: z.boolean().optional(),
      overageInUse: z.boolean().optional(),
    }),
  }),
  z.object({ type: z.literal("stream_event"), event: Streamed }),
  z.object({
    type: z.enum(["assistant", "user"]),
    message: z.object({ content: z.array(Block.nullable().catch(null)) }),
    tool_use_result: z.unknown().optional(),
    api_error: z.unknown().optional(),
  }),
]);

const Hits = z.object({ content: z.array(z.object({ url: z.string(), title: z.string() })) });
const Search = z.object({ results: z.array(Hits.catch({ content: [] })) });

/** The record names tools alike for every member. */
const TOOL_NAMES: Record<string, string> = {
  Bash: "run",
  Read: "read_file",
  Glob: "list_files",
  Grep: "search",
  Edit: "edit_file",
  Write: "write_file",
  WebSearch: "web_search",
};

const CommandDetails = z.object({
  interrupted: z.boolean().optional(),
  backgroundTaskId: z.string().optional(),
  returnCodeInterpretation: z.string().optional(),
}).catch({});

/** Claude Code names the status only of a failure, and status 1 of grep, diff or test is none to it. */
function commandRun(text: string, isError: boolean, details: unknown): CommandRun {
  const { interrupted, backgroundTaskId, returnCodeInterpretation } = CommandDetails.parse(details);
  const failure = isError && /^Exit code (\d+)\n?/.exec(text);
  if (failure) return { exitCode: Number(failure[1]), output: text.slice(failure[0].length) };
  if (isError || interrupted || backgroundTaskId) return { exitCode: null, output: text };
  return { exitCode: returnCodeInterpretation ? 1 : 0, output: text };
}

const inputOf = (tokens: z.infer<typeof Tokens>): number =>
  tokens.input_tokens + tokens.cache_read_input_tokens + tokens.cache_creation_input_tokens;

const Saved = z.object({
  subtype: z.string().optional(),
  message: z.object({ usage: Tokens.optional() }).optional(),
});

export const readClaudeTranscript: CliAdapter["readTranscript"] = (line) => {
  const { subtype, message } = Saved.safeParse(line).data ?? {};
  const usage = message?.usage;
  return {
    tokens: usage && inputOf(usage) + usage.output_tokens,
    summarised: subtype?.endsWith("compact_boundary") ?? false,
  };
};

export class ClaudeReader {
  readonly outcome: CliOutcome = emptyOutcome();
  /** Why the sandbox did not start, if it did not. */
  sandboxFailure?: string;
  #pending = new Map<string, Activity>();
  #ranCommand = false;
  /** What came before a reply ran out of tokens: Claude Code goes on in a new message. */
  #carried = "";
  #separator = "";
  #request = { input: 0, cachedInput: 0 };

  /** `onToolRequest` is told of each request that ends by calling a tool. */
  constructor(
    private call: Pick<Call, "onText" | "onActivity" | "onToolResult">,
    private onToolRequest?: (usage: Omit<Usage, "cost">) => void,
  ) {}

  read(value: unknown): void {
    const event = Event.safeParse(value).data;
    if (!event) return;
    if (event.type === "result") return this.#finish(event);
    if (event.type === "rate_limit_event") {
      const { isUsingOverage, overageInUse } = event.rate_limit_info;
      // The result has one cost for the whole call, so all of it counts if any was overage.
      if (isUsingOverage || overageInUse) this.outcome.usage.overage = true;
      return;
    }
    if (event.type === "stream_event") return this.#stream(event.event);
    if (event.api_error === "media_removed") this.outcome.droppedImages = true;
    for (const block of event.message.content) if (block) this.#tool(block, event.tool_use_result);
    const searches = Search.safeParse(event.tool_use_result).data?.results ?? [];
    this.outcome.sources.push(...searches.flatMap(({ content }) => content));
  }

  /** Keeps text and usage up to date, for a turn that never reaches its result. */
  #stream(event: z.infer<typeof Streamed>): void {
    const { outcome } = this;
    if (event.type === "message_start") {
      if (outcome.text && !this.#carried) this.#separator = "\n\n";
      outcome.text = this.#carried;
      const { usage } = event.message;
      this.#request = { input: inputOf(usage), cachedInput: usage.cache_read_input_tokens };
      outcome.usage.input += this.#request.input;
      outcome.usage.cachedInput += this.#request.cachedInput;
    } else if (event.type === "message_delta") {
      outcome.usage.output += event.usage.output_tokens;
      if (event.delta.stop_reason === "tool_use") {
        const { overage } = outcome.usage;
        this.onToolRequest?.({ ...this.#request, output: event.usage.output_tokens, overage });
      }
      this.#carried = event.delta.stop_reason === "max_tokens" ? outcome.text : "";
    } else {
      outcome.text += event.delta.text;
      this.call.onText(this.#separator + event.delta.text);
      this.#separator = "";
    }
  }

  #tool(block: z.infer<typeof Block>, details: unknown): void {
    if (block.type === "tool_use") {
      if (block.name === "StructuredOutput") return;
      const { command, file_path, pattern, query } = block.input;
      const detail = String(command ?? file_path ?? pattern ?? query ?? "");
      const tool = TOOL_NAMES[block.name] ?? block.name;
      this.#pending.set(block.id, { tool, detail, failed: false });
      return;
    }
    const activity = this.#pending.get(block.tool_use_id);
    if (!activity) return;
    this.call.onActivity({ ...activity, failed: block.is_error });
    const text = ResultText.parse(block.content);
    const run = activity.tool === "run" && { run: commandRun(text, block.is_error, details) };
    this.call.onToolResult?.({ detail: activity.detail, text, ...run });
    if (activity.tool !== "run" || this.#ranCommand) return;
    // Claude Code checks that the sandbox's programs exist, not that the system lets them run.
    this.#ranCommand = true;
    this.sandboxFailure = String(block.content)
      .match(/^(?:Exit code \d+\n)?((?:bwrap|sandbox-exec|apply-seccomp): .*)/)?.[1];
  }

  #finish(result: z.infer<typeof Result>): void {
    const { outcome } = this;
    outcome.ended = true;
    outcome.sessionId = result.session_id;
    outcome.usage = {
      ...outcome.usage,
      input: inputOf(result.usage),
      cachedInput: result.usage.cache_read_input_tokens,
      output: result.usage.output_tokens,
      cost: result.total_cost_usd,
    };
    const message = result.errors.join(" ") || result.result || result.subtype;
    if (result.startup_failure_reason?.startsWith("sandbox")) this.sandboxFailure = message;
    if (result.subtype === "error_max_budget_usd") {
      outcome.failure = { kind: "stopped", message: "It reached the cost limit." };
    } else if (result.subtype === "error_max_structured_output_retries") {
      outcome.failure = { kind: "unreadable", message };
    } else if (this.#carried) {
      outcome.failure = { kind: "cut-off", message: "The reply ran out of output tokens." };
    } else if (result.is_error) { // A failure's subtype can be "success".
      outcome.failure = { message, status: result.api_error_status ?? undefined };
    } else if (result.structured_output) {
      outcome.text = JSON.stringify(result.structured_output);
    } else if (!outcome.text.trim().endsWith(result.result.trim())) {
      outcome.text = result.result; // It fell back to a request without streaming.
    }
  }
}
