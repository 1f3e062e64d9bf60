// Any model as a member by way of `hermes -z`, in a private home with no tools.
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import * as z from "zod";
import type { ProcessResult } from "../../host/process.ts";
import { type Prompt, promptBody } from "../../prompts/prompt.ts";
import { type Fault, NO_USAGE, type Usage } from "../../rules/core/call.ts";
import type { Price } from "../../rules/core/seat.ts";
import { clippedLine, complained, unreachable } from "../api/faults.ts";
import { scrub } from "../api/scrub.ts";
import type { ApiTarget } from "../api/vendors.ts";
import { lastOutput, openWorkdir } from "../cli/program.ts";
import { costAt, neverThrowing, STOPPED } from "../cli/reply.ts";
import { tracedProgram } from "../cli/traced.ts";
import type { Call, Member, Reply } from "../member.ts";
import { DOLLAR, headerVariables, KEY_VARIABLE, memberConfig, PROVIDER } from "./config.ts";
import { requireHermes } from "./program.ts";
import { FIXED_MESSAGE, promptWasTaken, writePromptPlugin } from "./prompt_plugin.ts";
import { COUNCIL_SKILL } from "./skill.ts";

const count = z.number().catch(0);
const Report = z.object({
  completed: z.boolean().catch(false),
  failed: z.boolean(),
  input_tokens: count,
  cache_read_tokens: count,
  cache_write_tokens: count,
  output_tokens: count,
});
type Report = z.infer<typeof Report>;

function rulesOf(prompt: Prompt): string {
  // Under `-z`, Hermes accepts `--skills` and ignores it.
  const skill = /^Step: foreman$/m.test(prompt.tail) ? [COUNCIL_SKILL] : [];
  return [prompt.system, ...skill].join("\n\n");
}

const NO_PROMPT: Fault = {
  kind: "final",
  message: "Hermes Agent did not load the plugin that hands it the prompt. Run `hermes doctor`.",
};

/** Hermes exits 0 and prints its own apology as the answer, so only its report can be trusted. */
function faultOf(target: ApiTarget, exit: ProcessResult, report?: Report): Fault | undefined {
  const said = exit.stdout.trim();
  if (exit.stopped) return STOPPED;
  if (report?.failed && said) {
    const [, status, body] = said.match(/\bHTTP (\d{3}):? ?(.*)/s) ?? [];
    if (status) return complained(target, { status: Number(status), body }).fault;
    if (/connection|timed out/i.test(said)) return unreachable(target, said).fault;
    return { kind: "passing", message: `Hermes Agent: ${clippedLine(said, target)}.` };
  }
  if (!report || report.failed) {
    const cause = `Hermes Agent failed: ${clippedLine(lastOutput(exit), target)}.`;
    return { kind: "final", message: `${cause} Run \`hermes doctor\`.` };
  }
  if (!report.completed) return { kind: "cut-off", message: "The reply broke off before its end." };
  if (!said || /^(⚠️ No reply:|\(empty\)$)/.test(said)) {
    return { kind: "unreadable", message: "Hermes Agent got an empty reply." };
  }
}

/** On the route that Hermes uses, Ollama silently drops whatever passes its own context size. */
function cutShort({ preset }: ApiTarget, prompt: Prompt, { input }: Usage): Fault | undefined {
  // No text has ten characters to a token, once its runs of spaces and dashes are set aside.
  const least = promptBody(prompt).replace(/(.)\1+/gs, "$1").length / 10;
  if (preset !== "ollama" || !input || input >= least) return undefined;
  const advice = "Raise OLLAMA_CONTEXT_LENGTH, or seat the model without Hermes.";
  return { kind: "final", message: `Ollama read only ${input} tokens of the prompt. ${advice}` };
}

function usageOf(report: Report | undefined, price: Price | null): Usage {
  const tokens = {
    input: report ? report.input_tokens + report.cache_read_tokens + report.cache_write_tokens : 0,
    cachedInput: report?.cache_read_tokens ?? 0,
    output: report?.output_tokens ?? 0,
  };
  return { ...tokens, cost: costAt(price, tokens) };
}

async function speak(target: ApiTarget, price: Price | null, call: Call): Promise<Reply> {
  const program = await requireHermes();
  await using opened = await openWorkdir();
  const { workdir, run } = tracedProgram(program, opened, call.trace);
  await writePromptPlugin(workdir, promptBody(call.prompt));
  await workdir.file(
    "config.yaml",
    memberConfig(target, rulesOf(call.prompt), call),
  );
  const reportFile = join(workdir.root, "report.json");
  const exit = await run({
    args: [
      ...[`--provider=${PROVIDER}`, `--model=${target.model}`],
      ...[`--usage-file=${reportFile}`, `--oneshot=${FIXED_MESSAGE}`],
    ],
    env: {
      ...DOLLAR,
      ...target.key && { [KEY_VARIABLE]: target.key },
      ...headerVariables(target),
      HERMES_HOME: workdir.root,
      PYTHONUTF8: "1",
    },
    signal: call.signal,
  });
  const report = await readFile(reportFile, "utf8")
    .then((text) => Report.parse(JSON.parse(text))).catch(() => undefined);
  const turnedAway = report?.failed && /\bHTTP \d{3}/.test(exit.stdout);
  const usage = turnedAway ? NO_USAGE : usageOf(report, price);
  const unprompted = report && !report.failed && !promptWasTaken(workdir);
  const fault = unprompted
    ? NO_PROMPT
    : faultOf(target, exit, report) ?? cutShort(target, call.prompt, usage);
  const text = !fault || fault.kind === "cut-off" ? scrub(exit.stdout.trim(), target) : "";
  if (text) call.onText(text);
  return { text, usage, sources: [], ...fault && { fault } };
}

export const hermesMember = (target: ApiTarget, price: Price | null): Member =>
  neverThrowing((call) => speak(target, price, call));
