import * as z from "zod";
import { MAX_TEXT } from "../rules/core/defaults.ts";

/** Something the owner writes: a brief, a question, a message. */
export function ownerText(name: string): z.ZodString {
  const empty = `${name} is empty. Write what you want the members to consider.`;
  return z.string({ error: empty }).overwrite((text) => text.replace(/\r\n?/g, "\n")).trim()
    .min(1, empty).max(MAX_TEXT, `${name} is over 100,000 characters. Attach it as a document.`);
}
