import perspectives from "../../data/perspectives.json" with { type: "json" };

export interface Perspective {
  title: string;
  guidance: string;
}

export const PERSPECTIVES: Perspective[] = perspectives;

const fold = (text: string): string => text.toLowerCase().replace(/[\s'’_-]/g, "");

const builtIn = (text: string): Perspective | undefined =>
  PERSPECTIVES.find(({ title }) => fold(title) === fold(text));

/** A built-in title as it is spelt here (`devils-advocate` is one), or the free text itself. */
export const perspectiveTitle = (text: string): string => builtIn(text)?.title ?? text.trim();

/** What a member is told: a built-in perspective's title and guidance, or the free text itself. */
export function perspectiveText(text: string): string {
  const known = builtIn(text);
  return known ? `${known.title}. ${known.guidance}` : text.trim();
}
