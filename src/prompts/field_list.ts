// The tail for a reply that is constrained to a schema. Shown a json template, a small model fills
// the schema with the template's own words. Told of the fields in a list, it writes its own.
import wording from "../../data/prompts/fields.md" with { type: "text" };
import { isObject, parsed } from "./blocks.ts";
import { fill } from "./markup.ts";
import type { Prompt } from "./prompt.ts";

const TEMPLATE = /^```json\n([^`]*)\n```(?=\n<\/turn>$)/m;

function described(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(described).join(", ")}]`;
  return isObject(value) ? `{${pairs(value).join(", ")}}` : `${value}`;
}

const pairs = (fields: Record<string, unknown>): string[] =>
  Object.entries(fields).map(([name, value]) => `${name}: ${described(value)}`);

/** Only the tail changes, so what a provider has cached still holds. */
export function withFieldList(prompt: Prompt): Prompt {
  const tail = prompt.tail.replace(TEMPLATE, (template, json) => {
    const fields = parsed(json);
    if (!isObject(fields)) return template;
    return fill(wording, { fields: pairs(fields).map((pair) => `- ${pair}`).join("\n") });
  });
  return { ...prompt, tail };
}
