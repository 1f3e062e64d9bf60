// The messages that a call gathers as its member uses tools, kept within the model's context.
import type { ModelMessage, ToolResultPart } from "ai";
import * as z from "zod";
import { messageOf } from "../../lib/errors.ts";
import { estimateTokens, promptBody, TOKENS_PER_TOOL } from "../../prompts/prompt.ts";
import { tokensOfImages } from "../../rules/core/images.ts";
import type { Counted } from "../../rules/core/text_size.ts";
import { familyOf } from "../families.ts";
import type { Call } from "../member.ts";
import { scrub } from "./scrub.ts";
import type { ToolCall } from "./stream.ts";
import type { ApiTarget } from "./vendors.ts";

const ROUNDS = { reading: 30, writing: 100 };
const CALLS_PER_ROUND = 32;
/** With less room than this, another result would not be worth asking for. */
const LEAST_ROOM = 500;

const CLEARED = "[Cleared to make room. Use the tool again if you still need this.]";
const SHORTENED = "\n[Shortened to fit your context. Ask for a smaller part.]";
const ANSWER_NOW = "\n\n[No more tool calls are possible. Give your full answer now, in the form " +
  "asked for, and say what you could not examine or finish.]";

type Result = ToolResultPart & { output: { type: "text" | "error-text"; value: string } };
type Ran = { output: Result["output"]; detail: string };

export class ToolLoop {
  readonly messages: ModelMessage[] = [];
  /** The next request's size. */
  tokens: number;
  mayUseTools = true;
  #results: Result[] = [];
  #roundsLeft: number;
  #seat: Counted;

  constructor(private target: ApiTarget, private call: Call) {
    const { prompt, tools } = call;
    const { type, model } = target;
    this.#seat = { type, family: familyOf(type, model), countFactor: call.countFactor };
    this.tokens = estimateTokens(prompt.system + promptBody(prompt), this.#seat) +
      tokensOfImages(prompt.images) + tools.length * TOKENS_PER_TOOL;
    const writes = tools.some(({ name }) => name === "write_file");
    this.#roundsLeft = writes ? ROUNDS.writing : ROUNDS.reading;
  }

  /** Adds a reply, then runs the tools that it called, in order, and adds their results. */
  async advance(reply: ModelMessage[], toolCalls: ToolCall[]): Promise<void> {
    this.messages.push(...reply);
    this.tokens += estimateTokens(JSON.stringify(reply), this.#seat);
    const results: Result[] = [];
    const details: string[] = [];
    for (const toolCall of toolCalls) {
      const { toolCallId, toolName } = toolCall;
      const { output, detail }: Ran = results.length < CALLS_PER_ROUND
        ? await this.#run(toolCall)
        : { output: { type: "error-text", value: "Not run: too many calls at once." }, detail: "" };
      details.push(detail);
      results.push({ type: "tool-result", toolCallId, toolName, output });
    }
    if (sizeOf(results, this.#seat) + LEAST_ROOM > this.#room) this.#clearOldResults();
    this.mayUseTools = --this.#roundsLeft > 0 && this.#room > LEAST_ROOM;
    if (!results.length) return;
    fit(results, Math.max(this.#room, LEAST_ROOM / 2), this.#seat);
    for (const [index, { output }] of results.entries()) {
      this.call.onToolResult?.({ detail: details[index], text: output.value });
    }
    if (!this.mayUseTools) results[results.length - 1].output.value += ANSWER_NOW;
    this.tokens += sizeOf(results, this.#seat);
    this.#results.push(...results);
    this.messages.push({ role: "tool", content: results });
  }

  get #room(): number {
    const { contextTokens } = this.target;
    return contextTokens - Math.min(this.call.maxOutputTokens, contextTokens / 4) - this.tokens;
  }

  /** All in one go, so that the provider's cache breaks once. */
  #clearOldResults(): void {
    const old = this.#results.splice(0);
    this.tokens -= sizeOf(old, this.#seat);
    for (const { output } of old) output.value = CLEARED;
    this.tokens += sizeOf(old, this.#seat);
  }

  async #run({ toolName, input }: ToolCall): Promise<Ran> {
    const { tools, signal, onActivity } = this.call;
    const { target } = this;
    signal.throwIfAborted();
    let detail = "";
    const report = (failed: boolean) =>
      onActivity({ tool: scrub(toolName, target), detail: scrub(detail, target), failed });
    try {
      const tool = tools.find(({ name }) => name === toolName);
      if (!tool) throw new Error(`There is no tool named ${toolName}.`);
      const parsed = tool.input.safeParse(input);
      if (!parsed.success) throw new Error(z.prettifyError(parsed.error));
      detail = tool.detail(parsed.data);
      const value = await tool.run(parsed.data, signal) || "(no output)";
      report(false);
      return { output: { type: "text", value }, detail };
    } catch (error) {
      report(true);
      return { output: { type: "error-text", value: messageOf(error) }, detail };
    }
  }
}

const sizeOf = (results: Result[], seat: Counted): number =>
  results.reduce((sum, { output }) => sum + estimateTokens(output.value, seat), 0);

/** Shares the room evenly, giving what short results leave to the long ones. */
function fit(results: Result[], room: number, seat: Counted): void {
  const shortestFirst = results.map(({ output }) => ({
    output,
    size: estimateTokens(output.value, seat),
  }))
    .sort((a, b) => a.size - b.size);
  shortestFirst.forEach(({ output, size }, index) => {
    const share = room / (results.length - index);
    if (size > share) output.value = shorten(output.value, share, seat);
    room -= Math.min(size, share);
  });
}

function shorten(text: string, tokens: number, seat: Counted): string {
  while (text && estimateTokens(text + SHORTENED, seat) > tokens) {
    text = text.slice(0, text.length * Math.min(0.95, tokens / estimateTokens(text, seat)));
  }
  return text.toWellFormed() + SHORTENED;
}
