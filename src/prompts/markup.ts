// The frames of a prompt. No text inside one can close it or open another.

const TAGS =
  "entry|noted|tool-result|brief|council|workspace|document|diff|commit-messages|conventions|finding|turn|question|position";
const TAG = `[\\s\\p{Cf}/]*(?:${TAGS})(?![\\w-])`;
/** After the `<`: a type argument, as in `Promise<Document>`, or an operand, as in `(i < diff)`. */
const CODE = `(?<=\\w<)(?-i:[A-Z][a-z]+)>| ?\\w+(?:[.,;:()[\\]]| [&|?+*{])`;
const FRAME_START = new RegExp(`[<＜](?=${TAG})(?!${CODE})`, "giu");
const ESCAPED_START = new RegExp(`&lt;(?=${TAG})`, "giu");

/** Only Moot's own tags are escaped, so that code and markup still read and quote as they are. */
export const defuse = (text: string): string => text.replace(FRAME_START, "&lt;");

/** A member quotes what it saw; the record holds what was written. */
export const restore = (quote: string): string => quote.replace(ESCAPED_START, "<");

/** `noted` is what Moot itself says of the body, in a frame that the body cannot imitate. */
export function frame(
  tag: string,
  attributes: Record<string, string | number | undefined>,
  body: string,
  noted = "",
): string {
  const list = Object.entries(attributes).filter(([, value]) => value !== undefined)
    .map(([name, value]) => ` ${name}="${`${value}`.replace(/["<>\r\n]/g, entity)}"`);
  return `<${tag}${list.join("")}>\n${defuse(body)}\n${
    noted && `${frame("noted", {}, noted)}\n`
  }</${tag}>`;
}

const entity = (character: string): string => `&#${character.charCodeAt(0)};`;

/** Fills `{{name}}` in one pass, so that a value is never read as a template. */
export function fill(template: string, values: Record<string, string | number> = {}): string {
  return template.trim().replace(/\{\{(\w+)\}\}/g, (_, name) => `${values[name] ?? ""}`);
}

/** Joins the lines that are present. */
export const lines = (...parts: (string | false | 0 | null | undefined)[]): string =>
  parts.filter(Boolean).join("\n");
