export type RefusalCode =
  | "invalid"
  | "unauthorized"
  | "forbidden"
  | "not-found"
  | "conflict"
  | "too-large"
  | "too-many"
  | "no-room"
  | "missing-key"
  | "needs-confirmation"
  | "nothing-to-review"
  | "unavailable";

/** An expected "no". The message is one line for the owner: the cause, then what to do. */
export class Refusal extends Error {
  constructor(
    readonly code: RefusalCode,
    message: string,
    /** Facts that a client can act on, such as the name of a missing variable. */
    readonly details?: Record<string, unknown>,
  ) {
    super(message);
  }
}
