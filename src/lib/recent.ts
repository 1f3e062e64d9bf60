/** Remembers slow answers for a while. Callers who ask at the same time share one. */
export class Recent<T> {
  #answers = new Map<string, { answer: Promise<T>; at: number }>();

  get(key: string, maxAgeMs: number, ask: () => Promise<T>): Promise<T> {
    const known = this.#answers.get(key);
    if (known && Date.now() - known.at < maxAgeMs) return known.answer;
    const asking = { answer: ask(), at: Infinity };
    this.#answers.set(key, asking);
    asking.answer.then(() => asking.at = Date.now(), () => asking.at = 0);
    return asking.answer;
  }
}
