import { useEffect, useRef, useState } from "preact/hooks";
import type { DocumentFacts } from "../../src/rules/core/document.ts";
import { upload } from "./upload.ts";

/** A file on its way to the server, or one that did not get there. */
export interface Sending {
  key: number;
  name: string;
  /** From 0 to 1. */
  sent: number;
  error?: string;
  cancel(): void;
}

interface SendOptions {
  /** Why it is listed as failed, and not sent. */
  refusal?: string;
  /** Its secrets are to be sent too. */
  included?: boolean;
}

let nextKey = 0;

/** Sends files one after another, so that they keep their order. */
export function useUploads(
  onUploaded: (facts: DocumentFacts, file: File) => void,
): [Sending[], (file: File, options?: SendOptions) => void] {
  const [sending, setSending] = useState<Sending[]>([]);
  const latest = useRef({ sending, onUploaded });
  latest.current = { sending, onUploaded };
  const queue = useRef(Promise.resolve());
  useEffect(() => () => latest.current.sending.forEach((each) => each.cancel()), []);

  function send(file: File, { refusal, included = false }: SendOptions = {}): void {
    const key = nextKey++;
    const controller = new AbortController();
    const change = (patch: Partial<Sending>) =>
      setSending((all) => all.map((each) => each.key === key ? { ...each, ...patch } : each));
    const cancel = () => {
      controller.abort();
      setSending((all) => all.filter((each) => each.key !== key));
    };
    setSending((all) => [...all, { key, name: file.name, sent: 0, error: refusal, cancel }]);
    if (refusal) return;
    queue.current = queue.current
      .then(() => upload(file, included, controller.signal, (sent) => change({ sent })))
      .then((facts) => {
        latest.current.onUploaded(facts, file);
        cancel();
      }, (error) => change({ error: error.message }));
  }
  return [sending, send];
}
