import { proseSoFar } from "../../src/contract/live.ts";
import { type Jury, withNames } from "../../src/rules/jury/state.ts";
import { useLive } from "../proceeding/live.ts";

/** What a seat has streamed so far. */
export function useSpeech(jury: Jury, seat: string): string {
  const speech = useLive((stream) => stream.speech)[seat];
  return withNames(jury, proseSoFar(speech?.text ?? ""));
}
