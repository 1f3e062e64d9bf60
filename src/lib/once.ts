/** Does the work once for each key, however many ask at the same time. A failure is not kept. */
export function once<Args extends unknown[], Result>(
  work: (...args: Args) => Promise<Result>,
  keyOf: (...args: Args) => string = () => "",
): (...args: Args) => Promise<Result> {
  const results = new Map<string, Promise<Result>>();
  return (...args) => {
    const key = keyOf(...args);
    const result = results.get(key) ?? work(...args).catch((error) => {
      results.delete(key);
      throw error;
    });
    results.set(key, result);
    return result;
  };
}
