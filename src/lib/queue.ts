/** Runs actions one at a time, in order. One that fails does not hold up the rest. */
export class Queue {
  #last: Promise<unknown> = Promise.resolve();

  run<T>(action: () => T | Promise<T>): Promise<T> {
    const result = this.#last.then(action);
    this.#last = result.catch(() => {});
    return result;
  }

  async idle(): Promise<void> {
    await this.#last;
  }
}

/** Lets waiting requests run in the middle of a long job. */
export const giveWay = (): Promise<void> => new Promise((resume) => setImmediate(resume));
