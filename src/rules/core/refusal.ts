// An expected "no", and the advice that goes with it or with any other setback.
import { messageOf } from "../../lib/errors.ts";
import type { Settings } from "./settings.ts";

export const REMEDY_ACTIONS = [
  "set", // give or change the setting or request field `name`
  "edit-connection", // give the connection `name` a key, or correct it
  "add-connection",
  "run", // the command `moot NAME`
] as const;

/** A way out that a message names, in a form that each front can offer in its own manner. */
export interface Remedy {
  action: typeof REMEDY_ACTIONS[number];
  name?: string;
  /** The part of the message that says it for the command line. Other fronts replace that part. */
  words: string;
}

/** A line for the owner, worded for the command line: the cause, then what to do. */
export interface Advice {
  message: string;
  remedies?: Remedy[];
}

type FolderField =
  | "path"
  | "base"
  | "staged"
  | "commit"
  | "range"
  | "pr"
  | "files"
  | "include"
  | "exclude"
  | "skip"
  | "read"
  | "acknowledgeFullAccess";
/** What a request may give besides settings. */
export type RequestField = FolderField | "note" | "replace" | "excuse" | "topic" | "fresh";

/** A template that keeps the remedies of its parts: advice`Raise ${flag("timeLimit")}.` */
export function advice(text: TemplateStringsArray, ...parts: (string | number | Advice)[]): Advice {
  const words = parts.map((part) => typeof part === "object" ? part.message : part);
  const remedies = parts.flatMap((part) => typeof part === "object" && part.remedies || []);
  return { message: String.raw({ raw: text }, ...words), ...remedies.length && { remedies } };
}

export function remedy(action: Remedy["action"], words: string, name?: string): Advice {
  return { message: words, remedies: [{ action, name, words }] };
}

export const flag = (name: keyof Settings | RequestField): Advice =>
  remedy("set", `--${name.replace(/[A-Z]/g, "-$&").toLowerCase()}`, name);

export const CONTEXT: Advice = remedy("set", "--context", "contextTokens");
export const NO_SHELL: Advice = remedy("set", "--no-shell", "shell");

/** " with `moot connections edit ARGS`", where `connection` is its id or name. */
export const withEdit = (args: string, connection?: string): Advice =>
  remedy("edit-connection", ` with \`moot connections edit ${args}\``, connection);

export const mootCommand = (name: string, args?: string): Advice =>
  remedy("run", `\`moot ${name}${args ? ` ${args}` : ""}\``, name);

/** The message as another front says it. Where `own` gives nothing, a remedy keeps its words. */
export function reworded(said: Advice, own: (remedy: Remedy) => string | undefined): string {
  const replace = (text: string, remedy: Remedy) =>
    text.replaceAll(remedy.words, () => own(remedy) ?? remedy.words);
  return (said.remedies ?? []).reduce(replace, said.message);
}

export const adviceOf = (error: unknown): Advice => ({
  message: messageOf(error),
  remedies: error instanceof Refusal ? error.remedies : undefined,
});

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

export class Refusal extends Error implements Advice {
  override readonly name = "Refusal";
  readonly remedies?: Remedy[];

  /** By name, as each packed part of the built program has its own copy of this class. */
  static override [Symbol.hasInstance](value: unknown): boolean {
    if (this !== Refusal) return super[Symbol.hasInstance](value);
    return value instanceof Error && value.name === "Refusal";
  }

  constructor(
    readonly code: RefusalCode,
    said: string | Advice,
    /** Facts that a client can act on, such as the name of a missing variable. */
    readonly details?: Record<string, unknown>,
  ) {
    super(typeof said === "string" ? said : said.message);
    if (typeof said !== "string") this.remedies = said.remedies;
  }
}
