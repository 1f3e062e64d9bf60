import { useMemo } from "preact/hooks";
import { openAtFirst, parseDiff } from "./diff.ts";
import { FileDiff } from "./file_diff.tsx";
import { FirstOf } from "./first_of.tsx";

export function DiffView({ text, paths }: { text: string; paths: string[] }) {
  const files = useMemo(() => parseDiff(text, paths), [text]);
  const open = openAtFirst(files);
  return (
    <div class="stack tight">
      <FirstOf items={files} noun="file">
        {(file) => (
          <li key={file.path}>
            <FileDiff file={file} whole={open.has(file)} />
          </li>
        )}
      </FirstOf>
    </div>
  );
}
