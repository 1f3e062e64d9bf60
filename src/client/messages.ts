import { createParser, type EventSourceMessage } from "eventsource-parser";

/** The server-sent events of a response, in the groups in which they arrive. It ends when the stream does, however it does. */
export async function* messages(
  response: { body: ReadableStream | null },
): AsyncGenerator<EventSourceMessage[]> {
  const arrived: EventSourceMessage[] = [];
  const parser = createParser({ onEvent: (message) => arrived.push(message) });
  const reader = response.body!.pipeThrough(new TextDecoderStream()).getReader();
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
