// The patterns of .moot.yaml start at the repository's root, and a meeting's at its own folder.
import { pathMatcher } from "../withheld.ts";

/** What is left of a pattern's parts, in each way that it can pass through these folders. */
function remainders(parts: string[], folders: string[]): string[][] {
  if (!parts.length || !folders.length) return [parts];
  const [first, ...rest] = parts;
  if (first === "**") return [...remainders(rest, folders), ...remainders(parts, folders.slice(1))];
  return pathMatcher([`/${first}`])(folders[0]) ? remainders(rest, folders.slice(1)) : [];
}

/** Patterns that match the same files from `subfolder`. */
export function fromSubfolder(patterns: string[], subfolder?: string): string[] {
  if (!subfolder) return patterns;
  const moved = patterns.flatMap((pattern) => {
    if (pathMatcher([pattern])(subfolder)) return ["**"];
    if (!pattern.replace(/\/+$/, "").includes("/")) return [pattern];
    const parts = pattern.split("/").filter((part) => part && part !== ".");
    return remainders(parts, subfolder.split("/")).map((left) => `/${left.join("/") || "**"}`);
  });
  return [...new Set(moved)];
}
