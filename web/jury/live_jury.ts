import { type ReadonlySignal, useComputed } from "@preact/signals";
import { type Live, proseSoFar } from "../../src/contract/live.ts";
import { type Jury, withNames } from "../../src/rules/jury/state.ts";

export interface LiveJury {
  jury: Jury;
  live: ReadonlySignal<Live>;
}

/** What a seat has streamed so far. Only the component that asks is redrawn by it. */
export function useSpeech({ jury, live }: LiveJury, seat: string): string {
  const speech = useComputed(() => live.value.speech).value[seat];
  return withNames(jury, proseSoFar(speech?.text ?? ""));
}
