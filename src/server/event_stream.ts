import type { Context } from "hono";
import type { Env } from "./context.ts";

const HEARTBEAT_MS = 15_000;
/** A viewer this far behind is cut off. It reconnects from its last event, so it loses nothing. */
const MAX_BACKLOG_BYTES = 4 * 1024 * 1024;
const encoder = new TextEncoder();

export interface Channel {
  send(event: string, data: unknown, id?: number): void;
  end(): void;
}

/** Answers with server-sent events. `subscribe` returns the way to unsubscribe. */
export async function eventStream(
  c: Context<Env>,
  subscribe: (channel: Channel) => (() => void) | Promise<() => void>,
): Promise<Response> {
  const cleanup = new DisposableStack();
  let controller!: ReadableStreamDefaultController<Uint8Array>;
  let floor = -Infinity;
  const body = new ReadableStream<Uint8Array>({
    start: (given) => void (controller = given),
    cancel: () => cleanup.dispose(),
  }, new ByteLengthQueuingStrategy({ highWaterMark: 0 }));

  function end(): void {
    if (cleanup.disposed) return;
    cleanup.dispose();
    controller.close();
  }
  /** Null once the stream has failed. */
  const room = (): number => controller.desiredSize ?? -Infinity;
  function write(text: string): void {
    if (cleanup.disposed) return;
    controller.enqueue(encoder.encode(text));
    if (room() < floor) end();
  }

  write(":\n\n");
  const unsubscribe = await subscribe({
    send: (event, data, id) =>
      write(`${id ? `id: ${id}\n` : ""}event: ${event}\ndata: ${JSON.stringify(data)}\n\n`),
    end,
  });
  floor = room() - MAX_BACKLOG_BYTES;
  if (cleanup.disposed) unsubscribe();
  else {
    const { lifetime } = c.env;
    cleanup.defer(unsubscribe);
    cleanup.use(lifetime.use());
    cleanup.adopt(setInterval(() => write(":\n\n"), HEARTBEAT_MS), clearInterval);
    const cutOff = c.var.caller.device?.cutOff;
    cutOff?.addEventListener("abort", end);
    cleanup.defer(() => cutOff?.removeEventListener("abort", end));
    if (cutOff?.aborted) end();
  }
  return c.body(body, 200, { "content-type": "text/event-stream" });
}
