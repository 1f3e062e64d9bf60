import { type ReadonlySignal, signal, useComputed } from "@preact/signals";
import { createContext } from "preact";
import { useContext } from "preact/hooks";
import { type Live, NOTHING_LIVE } from "../../src/contract/live.ts";

/** What the server streams beside the record, and whether it still answers. */
type Stream = Live & { connected: boolean };

export const NOTHING_STREAMED: Stream = { ...NOTHING_LIVE, connected: true };
export const StreamContext = createContext<ReadonlySignal<Stream>>(signal(NOTHING_STREAMED));

/** One part of the stream. A streamed word redraws only the components that selected it. */
export function useLive<Part>(select: (stream: Stream) => Part): Part {
  const stream = useContext(StreamContext);
  return useComputed(() => select(stream.value)).value;
}
