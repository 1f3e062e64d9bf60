/** A secret in a text. It lies within one line, and `end` is exclusive. */
export interface SecretSpan {
  start: number;
  end: number;
  /** What it is, for the owner: "private key". */
  kind: string;
}

/** In order, with overlapping spans joined. Of two that start together, the earlier names the kind. */
export function merged(spans: SecretSpan[]): SecretSpan[] {
  const result: SecretSpan[] = [];
  for (const span of spans.toSorted((a, b) => a.start - b.start)) {
    const last = result.at(-1);
    if (last && span.start < last.end) last.end = Math.max(last.end, span.end);
    else result.push({ ...span });
  }
  return result;
}
