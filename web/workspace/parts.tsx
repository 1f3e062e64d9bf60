import "./workspace.css";
import { useState } from "preact/hooks";
import { Button, count } from "../ui/index.ts";

const SHOWN = 30;

export const folderName = (path: string): string => path.split(/[\\/]/).findLast(Boolean) ?? path;

/** `more` counts paths that are not in the list to begin with. */
export function PathList({ paths, more = 0 }: { paths: string[]; more?: number }) {
  const [whole, setWhole] = useState(false);
  const shown = whole ? paths : paths.slice(0, SHOWN);
  return (
    <ul class="plain row path-list">
      {shown.map((path) => (
        <li key={path}>
          <code>{path}</code>
        </li>
      ))}
      {shown.length < paths.length
        ? (
          <li>
            <Button small variant="quiet" onClick={() => setWhole(true)}>
              Show {count(paths.length - shown.length)} more
            </Button>
          </li>
        )
        : more > 0 && <li class="muted">and {count(more)} more</li>}
    </ul>
  );
}
