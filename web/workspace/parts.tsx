import type { Severity } from "../../src/rules/workspace.ts";
import { count, type Tone } from "../ui/index.ts";
import "./workspace.css";

/** From the most severe down. */
export const SEVERITY_TONES: Record<Severity, Tone> = {
  critical: "bad",
  high: "bad",
  medium: "warn",
  low: "neutral",
  note: "neutral",
};
export const SEVERITIES = Object.keys(SEVERITY_TONES) as Severity[];

const SHOWN = 30;

export const folderName = (path: string): string => path.split(/[\\/]/).findLast(Boolean) ?? path;

/** `more` counts paths that are not in the list to begin with. */
export function PathList({ paths, more = 0 }: { paths: string[]; more?: number }) {
  const hidden = Math.max(paths.length - SHOWN, 0) + more;
  return (
    <ul class="plain row path-list">
      {paths.slice(0, SHOWN).map((path) => (
        <li key={path}>
          <code>{path}</code>
        </li>
      ))}
      {hidden > 0 && <li class="muted">and {count(hidden)} more</li>}
    </ul>
  );
}
