import { createParser, type EventSourceMessage } from "eventsource-parser";

/** A response's server-sent events, grouped as they arrive. A broken stream ends it quietly. */
export async function* messages(
  response: { body: ReadableStream | null },
): AsyncGenerator<EventSourceMessage[]> {
  if (!response.body) return;
  const arrived: EventSourceMessage[] = [];
  const parser = createParser({ onEvent: (message) => arrived.push(message) });
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  try {
    while (true) {
      const chunk = await reader.read().catch(() => null);
      if (!chunk || chunk.done) return;
      parser.feed(chunk.value);
      if (arrived.length) yield arrived.splice(0);
    }
  } finally {
    await reader.cancel().catch(() => {});
  }
}
