// Which of a workspace's paths no member may read: secret-looking files and the owner's exclusions.
import picomatch from "picomatch";
import { looksSecret } from "../security/secrets/names.ts";

export interface PathRules {
  exclude: string[];
  include: string[];
  /** For a subfolder: what .moot.yaml excludes in the rest of the working tree, from its root. */
  excludeAround?: string[];
}

/** Judges a path relative to the workspace, with forward slashes. A folder's path ends in one. */
export type Withheld = (path: string) => boolean;

/** As in `.gitignore`: a bare name matches at any depth, and a folder covers all below it. */
export function pathMatcher(patterns: string[]): (path: string) => boolean {
  if (!patterns.length) return () => false;
  const globs = patterns.flatMap((pattern) => {
    const bare = pattern.replace(/\/+$/, "");
    const anchored = bare.includes("/") ? bare.replace(/^\.?\//, "") : `**/${bare}`;
    // Names such as app/[id] and app/(shop) are meant to the letter.
    return [anchored, anchored.replace(/[()[\]{}!+@|]/g, "\\$&")]
      .flatMap((glob) => [glob, `${glob}/**`]);
  });
  const matches = picomatch(globs, {
    dot: true,
    nonegate: true,
    flags: Deno.build.os === "linux" ? "s" : "si",
  });
  return (path) => matches(path.replace(/\/$/, ""));
}

/** The files that the owner has chosen to send as they are, secrets and all. */
export const includedBy = ({ include }: PathRules): Withheld => pathMatcher(include);

export function withheldBy({ exclude, include }: PathRules): Withheld {
  const excluded = pathMatcher(exclude);
  const included = pathMatcher(include);
  return (path) => (looksSecret(path) || excluded(path)) && !included(path);
}
