// What the protocols have in common.
import { setTimeout as sleep } from "node:timers/promises";

export const data = (value) => `data: ${JSON.stringify(value)}\n\n`;
export const event = (type, fields) => `event: ${type}\n${data({ type, ...fields })}`;

/** The text of a message's content, be it a string or a list of parts. */
export function textOf(content) {
  if (Array.isArray(content)) return content.map(textOf).filter(Boolean).join("\n\n");
  return typeof content === "string" ? content : content?.text ?? "";
}

/** What follows the last prompt, as a coding CLI sends its earlier turns too. */
export const thisTurn = (items) =>
  items.slice(
    items.findLastIndex((item) =>
      item.type !== "tool_result" && /^Step: /m.test(textOf(item.content ?? item))
    ) + 1,
  );

/** Waits, for ever if asked to, but not past the signal. */
export async function pause(ms, signal) {
  if (ms) await sleep(Math.min(ms, 2 ** 31 - 1), undefined, { signal }).catch(() => {});
}

/** A protocol's `stream` gives the events up to the end of the text, and those that finish it. */
export function streamOf(protocol, turn, { chunkDelayMs, cutAfter, hang, streamError }, signal) {
  const { opening, ending } = protocol.stream(turn);
  const events = [...opening];
  if (streamError) events.push(protocol.errorEvent(streamError));
  else if (cutAfter === undefined && !hang) events.push(...ending);
  const encoder = new TextEncoder();
  async function* bytes() {
    for (const text of events) {
      yield encoder.encode(text);
      await pause(chunkDelayMs, signal);
    }
    if (hang) await pause(Infinity, signal);
  }
  return ReadableStream.from(bytes());
}
