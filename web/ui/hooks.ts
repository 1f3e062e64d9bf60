import { useEffect, useState } from "preact/hooks";

export interface Resource<Data> {
  /** The last answer. It stays while a newer one is on its way. */
  data?: Data;
  error?: Error;
  loading: boolean;
  reload(): void;
}

/** Loads on mount and whenever `inputs` change. An overtaken answer is dropped. */
export function useLoad<Data>(
  load: (signal: AbortSignal) => Promise<Data>,
  inputs: unknown[] = [],
): Resource<Data> {
  const [state, setState] = useState<Omit<Resource<Data>, "reload">>({ loading: true });
  const [attempt, setAttempt] = useState(0);
  useEffect(() => {
    const controller = new AbortController();
    const settle = (outcome: { data?: Data; error?: Error }) => {
      if (!controller.signal.aborted) setState({ ...outcome, loading: false });
    };
    setState((last) => last.loading ? last : { data: last.data, loading: true });
    load(controller.signal).then((data) => settle({ data }), (error) => settle({ error }));
    return () => controller.abort();
  }, [...inputs, attempt]);
  return { ...state, reload: () => setAttempt((count) => count + 1) };
}

export interface Action<Args extends unknown[]> {
  /** Never rejects: a failure lands in `error`. */
  run(...args: Args): Promise<void>;
  busy: boolean;
  error?: Error;
}

export function useAction<Args extends unknown[]>(act: (...args: Args) => unknown): Action<Args> {
  const [state, setState] = useState<{ busy: boolean; error?: Error }>({ busy: false });
  async function run(...args: Args): Promise<void> {
    if (state.busy) return;
    setState({ busy: true });
    try {
      await act(...args);
      setState({ busy: false });
    } catch (error) {
      setState({ busy: false, error: error as Error });
    }
  }
  return { ...state, run };
}

/** The value, once it has stopped changing for a moment. */
export function useDebounced<Value>(value: Value, delayMs = 200): Value {
  const [settled, setSettled] = useState(value);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(value), delayMs);
    return () => clearTimeout(timer);
  }, [value]);
  return settled;
}
