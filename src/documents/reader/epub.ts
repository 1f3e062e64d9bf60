// Rewrites as plain text what anydoc would drop from a book's chapter.
import { tickBox } from "./reading.ts";
import { htmlFormat, inherited } from "./run_format.ts";
import { edited, replacement, withNestedFormats } from "./xml.ts";

export function amendChapter(xhtml: string): string {
  const withBoxes = edited(xhtml, ["input"], (input) => {
    const { type = "", checked } = input.attributes;
    if (/^(checkbox|radio)$/.test(type)) return replacement(input, tickBox(checked !== undefined));
  });
  return withNestedFormats(
    withBoxes,
    (name, attributes, outer) => inherited(outer, htmlFormat(name, attributes)),
  );
}
