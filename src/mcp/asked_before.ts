// Earlier verdicts on the question that an agent is about to ask.
import { read } from "../client/client.ts";
import { alikeLine } from "../contract/history.ts";
import type { AlikeRequest } from "../contract/history_requests.ts";
import { withoutMiddle } from "../lib/text.ts";
import type { ToolRequest } from "./outcome.ts";
import type { Structured } from "./summary.ts";

const EXCERPT_CHARACTERS = 400;

export async function askedBefore({ api }: ToolRequest, json: AlikeRequest): Promise<Structured> {
  // Whatever is wrong with the question, starting or pricing it will say.
  const found = await read(api.recall.alike.$post({ json })).catch(() => []);
  const earlier = found.map((each) => ({
    id: each.id,
    question: each.question,
    standing: alikeLine(each),
    excerpt: withoutMiddle(each.decided, EXCERPT_CHARACTERS),
  }));
  return earlier.length ? { asked_before: earlier } : {};
}
