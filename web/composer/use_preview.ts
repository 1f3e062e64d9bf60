import { useRef } from "preact/hooks";
import { returns, useDebounced, useLoad } from "../ui/index.ts";

/** Asks the server who would sit and at what cost. The last answer stays while a draft is refused. */
export function usePreview<Draft, Shown>(
  draft: Draft,
  ask: (draft: Draft) => Promise<Shown>,
  inputs: unknown[] = [],
): { preview?: Shown; error?: Error } {
  const settled = useDebounced(draft);
  const { data, error } = useLoad(() => ask(settled), [settled, returns.value, ...inputs]);
  const last = useRef(data);
  return { preview: last.current = data ?? last.current, error };
}
