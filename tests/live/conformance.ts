// The checks of `test:live`. Each one makes real calls, by the code that a meeting uses.
import * as z from "zod";
import { dollars } from "../../src/lib/format.ts";
import { oneLine, quoted } from "../../src/lib/text.ts";
import { Trace } from "../../src/members/trace.ts";
import { promptBody } from "../../src/prompts/prompt.ts";

const SYSTEM = "This is a test of the connection to you. Do as the last lines ask.";
const DEADLINE_S = 120;
const OUTPUT_TOKENS = 4096;
/** Several times the least that any vendor caches, and a few cents at most. */
const LONG_TOKENS = 16_000;
const TOKENS_PER_LINE = 20;
/** These cache a repeated prefix every time. The others do so when it suits them, or never. */
const ALWAYS_CACHE = ["anthropic"];

const passed = (detail) => ({ status: "passed", detail });
const failed = (detail) => ({ status: "failed", detail });
const skipped = (detail) => ({ status: "skipped", detail });

const newCode = () => `${100_000 + crypto.getRandomValues(new Uint32Array(1))[0] % 900_000}`;
const count = (tokens) => tokens.toLocaleString("en");
const said = ({ text }) => quoted(text.slice(0, 80));

class CallFailed extends Error {}

/** Yields `{ name, status, detail }` for each check as it ends. `keep` gets each ended call. */
export async function* conformance(member, seat, keep) {
  const cacheKey = crypto.randomUUID();
  const answered = [];
  const codes = { first: newCode(), last: newCode() };
  const blocks = [ledger(Math.min(LONG_TOKENS, seat.contextTokens / 2), codes)];
  let longPromptWasAnswered = false;

  async function ask(step, question, { blocks = [], tools = [] } = {}) {
    const prompt = { system: SYSTEM, blocks, tail: `Step: ${step}\n${question}` };
    const trace = new Trace();
    const signal = AbortSignal.timeout(DEADLINE_S * 1000);
    const reply = await member.speak({
      prompt,
      cacheKey,
      tools,
      trace,
      signal,
      research: false,
      maxOutputTokens: Math.min(
        OUTPUT_TOKENS,
        seat.maxOutputTokens ?? Infinity,
        Math.floor(seat.contextTokens / 4),
      ),
      onText() {},
      onActivity() {},
    });
    const late = { kind: "timeout", message: `No complete reply came in ${DEADLINE_S} s.` };
    const fault = reply.fault && signal.aborted ? late : reply.fault;
    await keep({ meeting: null, step, seat, trace, fault });
    if (fault) throw new CallFailed(fault.message);
    answered.push({ step, usage: reply.usage, characters: promptBody(prompt).length });
    return reply;
  }

  const checks = {
    async "turn"() {
      const code = newCode();
      const reply = await ask("turn", `Reply with this number and nothing else: ${code}`);
      return reply.text.includes(code)
        ? passed(`${seat.model} answered as asked.`)
        : failed(`It was asked to say ${code}, and said ${said(reply)}.`);
    },

    async "tools"() {
      if (seat.tools !== "moot") return skipped("This kind of member is not given Moot's tools.");
      const code = newCode();
      let wasCalled = false;
      const tool = {
        name: "locker_code",
        description: "Gives the code of a locker.",
        input: z.object({ locker: z.string() }),
        detail: ({ locker }) => locker,
        run() {
          wasCalled = true;
          return Promise.resolve(`The code is ${code}.`);
        },
      };
      const question = "Call locker_code for the locker named north, then reply with its code.";
      const reply = await ask("tools", question, { tools: [tool] });
      if (!wasCalled) return failed(`It did not call the tool, and said ${said(reply)}.`);
      return reply.text.includes(code)
        ? passed("It called a tool, and used the result.")
        : failed(`It called the tool, which gave ${code}, but said ${said(reply)}.`);
    },

    async "long prompt"() {
      const question = "Reply with the opening code and the closing code of the ledger.";
      const reply = await ask("long", question, { blocks });
      longPromptWasAnswered = true;
      const size = `${count(blocks[0].length)} characters`;
      const lost = Object.keys(codes).filter((end) => !reply.text.includes(codes[end]));
      return lost.length
        ? failed(`It missed the ${lost.join(" and ")} line of ${size}, and said ${said(reply)}.`)
        : passed(`It read both ends of ${size}.`);
    },

    async "caching"() {
      if (!longPromptWasAnswered) return skipped("Not tried, as the long prompt got no reply.");
      // A cache may take a moment to fill, so a miss is tried once more.
      for (const end of ["opening", "closing"]) {
        const { usage } = await ask("caching", `Reply with the ${end} code alone.`, { blocks });
        // A coding CLI's own instructions may be cached when Moot's prompt is not.
        const own = answered[0].usage.input;
        if (usage.cachedInput > own + (usage.input - own) / 4) {
          return passed(`${count(usage.cachedInput)} of ${count(usage.input)} tokens were cached.`);
        }
      }
      const miss = "Little or none of a repeated prompt was reported as cached.";
      return ALWAYS_CACHE.includes(seat.type)
        ? failed(miss)
        : skipped(`${miss} This kind of connection does not promise it.`);
    },

    "usage": () => judgeUsage(answered),
  };

  for (const [name, check] of Object.entries(checks)) {
    const outcome = name !== "turn" && !answered.length
      ? skipped("Not tried, as the first call failed.")
      : await Promise.try(check).catch((error) => {
        if (error instanceof CallFailed) return failed(error.message);
        throw error;
      });
    yield { name, status: outcome.status, detail: oneLine(outcome.detail) };
  }
}

/** The codes are new each time, so that no earlier run has filled the cache. */
function ledger(tokens, { first, last }) {
  const lines = Array.from(
    { length: Math.floor(tokens / TOKENS_PER_LINE) },
    (_, n) => `Entry ${n}: the clerk counted the crates in the yard and found them all in order.`,
  );
  return [`The opening code is ${first}.`, ...lines, `The closing code is ${last}.`].join("\n");
}

function judgeUsage(answered) {
  for (const { step, characters, usage: { input, cachedInput, output } } of answered) {
    const counts = `The ${step} call reported ${count(input)} tokens in and ${count(output)} out`;
    if (!input || !output) return failed(`${counts}, so its cost cannot be known.`);
    if (cachedInput > input) return failed(`${counts}, but ${count(cachedInput)} cached.`);
    // No tokenizer gets ten characters of prose into a token.
    if (input < characters / 10) return failed(`${counts}, for ${count(characters)} characters.`);
  }
  const total = (field) => answered.reduce((sum, { usage }) => sum + usage[field], 0);
  const isPriced = answered.every(({ usage }) => usage.cost !== null);
  const cost = isPriced ? `costing ${dollars(total("cost"))}` : "at an unknown price";
  return passed(`${count(total("input"))} tokens in and ${count(total("output"))} out, ${cost}.`);
}
