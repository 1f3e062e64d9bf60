// What .moot.yaml may say. Each message follows "line N: KEY".
import { posix } from "node:path";
import * as z from "zod";
import { SETTINGS } from "../../rules/core/setting_table.ts";

const MOST_ITEMS = 500;
/** Matching slows steeply with each further wildcard. */
const MOST_WILDCARDS = 6;

const text = (most: number) =>
  z.string({
    error: ({ input }) =>
      input === undefined || input === null
        ? "is missing."
        : "must be text. Put it in quotes if it holds a colon or starts with a bracket.",
  }).trim().min(1, "is empty.").max(most, `may have at most ${most} characters.`);

const bracesOff = (pattern: string): string => pattern.replace(/\{[^{}]*\}/g, "");

const Path = text(300)
  .transform((path) => path.replace(/\\(?![[\](){}!])/g, "/"))
  .refine((path) => !/^[“”‘’]/.test(path), "has curly quotes. Use straight ones.")
  .refine(
    (path) => !/^(~(\/|$)|[a-z]:\/|[./]+$)|(^|\/)\.\.(\/|$)/i.test(path),
    "must name a path within the repository.",
  );

const Pattern = Path
  .refine((pattern) => !pattern.startsWith("!"), "cannot make an exception with “!”.")
  .refine(
    (pattern) => !/\{[^}]*\/|\{.*\.\./.test(pattern) && !bracesOff(pattern).includes(","),
    "has several paths in one. Give each a line of its own, after “- ”.",
  )
  .refine(
    (pattern) => (pattern.match(/\*+|[+@?]\(/g) ?? []).length <= MOST_WILDCARDS,
    `has a pattern with more than ${MOST_WILDCARDS} wildcards.`,
  );

/** Text in place of a list is an item for each line. */
function listOf<Item extends z.ZodType>(item: Item, most = MOST_ITEMS) {
  const asList = (value: unknown) => {
    const items = typeof value === "string" ? value.split("\n").filter(Boolean) : [value].flat();
    return items.filter((each) => each !== null);
  };
  return z.preprocess(asList, z.array(item).max(most, `may have at most ${most} items.`));
}

const Instruction = z.strictObject(
  { path: Pattern, text: text(8000) },
  "must give a pattern and its text, as in `src/api: Check every input.`",
);

/** A map from pattern to text, a list of `path` and `text`, or one text for all files. */
function asInstructions(value: unknown): unknown {
  if (typeof value === "string") return [{ path: "**", text: value }];
  if (Array.isArray(value) || !value || Object.hasOwn(value, "path")) return value;
  return Object.entries(value).map(([path, text]) => ({ path, text }));
}

const Dismissal = z.strictObject({
  file: Path.transform((path) => posix.normalize(path).replace(/^\//, "")),
  quote: text(4000),
  reason: text(2000),
}, "must each have a file, a quote and a reason.");

const { choices } = SETTINGS.failOn;

export const ConfigKeys = z.object({
  council: text(80),
  failOn: text(80).toLowerCase().pipe(z.enum(choices, `must be one of ${choices.join(", ")}.`)),
  skip: listOf(Pattern),
  exclude: listOf(Pattern),
  checks: listOf(text(2000), SETTINGS.checks.max),
  focus: z.preprocess(
    (value) =>
      Array.isArray(value) && value.every((each) => typeof each === "string")
        ? value.join("\n")
        : value,
    text(4000),
  ),
  instructions: z.preprocess(asInstructions, listOf(Instruction)),
  dismissals: listOf(Dismissal),
}).partial();
export type ConfigKeys = z.infer<typeof ConfigKeys>;
