import { quoteFrom, reply } from "../support/fake_provider/mod.ts";

export async function timed(action) {
  const start = performance.now();
  await action();
  return performance.now() - start;
}

export const percentile = (values, share) =>
  values.toSorted((a, b) => a - b)[Math.min(values.length - 1, Math.floor(values.length * share))];

/** The median time of an action, in milliseconds, after one run to warm it. */
export async function medianTime(action, runs = 5) {
  await action();
  const times = [];
  while (times.length < runs) times.push(await timed(action));
  return percentile(times, 0.5);
}

const WORDS =
  "the service should keep every booking within one durable transaction because later readers depend upon its order"
    .split(" ");

/** Sentences of ten words, which differ by their label. */
export const words = (count, label = "Text") =>
  Array.from(
    { length: count },
    (_, at) => at ? WORDS[at % WORDS.length] + (at % 10 === 9 ? "." : "") : label,
  ).join(" ");

export const BASELINE_BRIEF = words(100, "Brief");

/** The baseline meeting: an objection raised in cycle 1 and resolved in cycle 3. */
export function baseline({ step, seat, cycle, entries, openObjections }) {
  const prose = (count) => words(count, `${step}-${seat}${cycle ?? ""}`);
  if (step === "opening") {
    return reply(prose(350), { assumptions: [words(8)], risk: words(10), criteria: [words(8)] });
  }
  if (step === "draft" && !entries.some(({ kind }) => kind === "floor")) {
    return reply("", { divided: words(12) });
  }
  if (step === "draft") return reply(prose(600), {});
  if (step === "ballot") return reply(prose(60), { vote: "approve", reason: words(10) });
  const answers = quoteFrom(entries[seat === "A" ? 1 : 0]);
  if (seat !== "B") return reply(prose(220), { stance: "agree", answers });
  if (cycle === 3) {
    return reply(prose(220), {
      stance: "agree",
      answers,
      concedes: [answers],
      resolves: openObjections,
    });
  }
  const objections = cycle === 1
    ? [{ entry: answers.entry, claim: answers.quote, condition: words(12) }]
    : [];
  return reply(prose(220), { stance: "disagree", answers, objections });
}

/** A chat completion whose text comes in one piece, so that the next request's delay is Moot's own. */
export function atOnce(content) {
  const chunk = { choices: [{ index: 0, delta: { content }, finish_reason: "stop" }] };
  return {
    headers: { "content-type": "text/event-stream" },
    body: `data: ${JSON.stringify(chunk)}\n\ndata: [DONE]\n\n`,
  };
}
