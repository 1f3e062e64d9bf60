// Reads `codex exec --json`. It has whole messages and no token deltas.
import { Buffer } from "node:buffer";
import * as z from "zod";
import type { Activity } from "../../rules/core/call.ts";
import type { Call } from "../member.ts";
import type { CliAdapter, CliOutcome } from "./adapter.ts";

/** Codex's default of 10,000 tokens, at four bytes each. */
const OUTPUT_BYTES = 40_000;
/** A little under half, as a cut output can be cut again with its warning added. */
const END_BYTES = 19_800;

const Item = z.discriminatedUnion("type", [
  z.object({ type: z.literal("agent_message"), text: z.string() }),
  z.object({
    type: z.literal("command_execution"),
    command: z.string(),
    aggregated_output: z.string().catch(""),
    exit_code: z.number().nullable().catch(null),
    status: z.string(),
  }),
  z.object({
    type: z.literal("file_change"),
    changes: z.array(z.object({ path: z.string() })),
    status: z.string(),
  }),
  z.object({
    type: z.literal("web_search"),
    query: z.string().catch(""),
    action: z.object({ url: z.string().nullish() }).nullish(),
  }),
]);

// `error` events are left out: they can be mere warnings or retries.
const Event = z.discriminatedUnion("type", [
  z.object({ type: z.literal("thread.started"), thread_id: z.string() }),
  z.object({ type: z.literal("item.completed"), item: Item }),
  z.object({ type: z.literal("turn.failed"), error: z.object({ message: z.string() }) }),
  z.object({
    type: z.literal("turn.completed"),
    usage: z.object({
      input_tokens: z.number(),
      cached_input_tokens: z.number().catch(0),
      output_tokens: z.number(),
    }),
  }),
]);

export function readCodexEvent(
  outcome: CliOutcome,
  call: Pick<Call, "onText" | "onActivity" | "onToolResult">,
  value: unknown,
): void {
  const event = Event.safeParse(value).data;
  if (event?.type === "thread.started") {
    outcome.sessionId = event.thread_id;
  } else if (event?.type === "turn.completed") {
    const { input_tokens: input, cached_input_tokens, output_tokens: output } = event.usage;
    outcome.usage = { input, cachedInput: cached_input_tokens, output, cost: null };
    outcome.ended = true;
  } else if (event?.type === "turn.failed") {
    const { message } = event.error;
    const status = Number(message.match(/\bstatus"?:? ?(\d{3})\b/)?.[1]) || undefined;
    const kind = /max_output_tokens/.test(message) ? "cut-off" : undefined;
    outcome.failure = { message, status, kind };
    outcome.ended = true;
  } else if (event?.item.type === "agent_message") {
    call.onText((outcome.text && "\n\n") + event.item.text);
    outcome.text = event.item.text;
  } else if (event) {
    const url = event.item.type === "web_search" && event.item.action?.url;
    if (url) outcome.sources.push({ url });
    const activity = activityOf(event.item);
    call.onActivity(activity);
    if (event.item.type !== "command_execution") return;
    call.onToolResult?.({
      detail: activity.detail,
      text: asModelSees(event.item.aggregated_output),
      run: { exitCode: event.item.exit_code, output: asModelSees(event.item.aggregated_output) },
    });
  }
}

const Counted = z.object({
  payload: z.object({
    info: z.object({ last_token_usage: z.object({ total_tokens: z.number() }) }),
  }),
});
const Compacted = z.object({ type: z.literal("compacted") });

export const readCodexTranscript: CliAdapter["readTranscript"] = (line) => ({
  tokens: Counted.safeParse(line).data?.payload.info.last_token_usage.total_tokens,
  summarised: Compacted.safeParse(line).success,
});

/** Codex reports a tool's whole output, but gives its model only the two ends of a long one. */
export function asModelSees(output: string): string {
  const bytes = Buffer.from(output);
  if (bytes.length <= OUTPUT_BYTES) return output;
  return `${bytes.subarray(0, END_BYTES)}…\n…${bytes.subarray(-END_BYTES)}`;
}

function activityOf(item: Exclude<z.infer<typeof Item>, { type: "agent_message" }>): Activity {
  if (item.type === "web_search") {
    return { tool: "web_search", detail: item.action?.url ?? item.query, failed: false };
  }
  const failed = item.status !== "completed";
  if (item.type === "file_change") {
    return { tool: "edit_file", detail: item.changes.map(({ path }) => path).join(", "), failed };
  }
  const script = /^\S*sh -l?c (.*)$/s.exec(item.command)?.[1];
  return { tool: "run", detail: script ? unquoted(script) : item.command, failed };
}

/** Codex reports a script as one word of a shell's, which may mix both kinds of quote. */
const unquoted = (word: string): string =>
  word.replace(
    /'([^']*)'|"((?:[^"\\]|\\.)*)"|\\(.)/gs,
    (_, single, double, escaped) => single ?? escaped ?? double.replace(/\\([$`"\\])/g, "$1"),
  );
