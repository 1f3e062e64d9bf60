import "./workspace.css";
import { count } from "../ui/index.ts";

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
