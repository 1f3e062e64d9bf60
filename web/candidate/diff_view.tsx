import { useMemo, useState } from "preact/hooks";
import { Badge, Button, count, Icon } from "../ui/index.ts";
import { type DiffFile, parseDiff } from "./diff.ts";

/** Files are shown open until this many lines are on the page. */
const OPEN_LINES = 600;
const LINES_AT_ONCE = 2000;
const SIGNS = { added: "+", removed: "−", same: "", header: "", note: "" };

export function DiffView({ text, paths }: { text: string; paths: string[] }) {
  const files = useMemo(() => parseDiff(text, paths), [text]);
  let room = OPEN_LINES;
  const fits = ({ lines }: DiffFile) => lines.length <= room && (room -= lines.length) >= 0;
  return (
    <div class="candidate-list">
      {files.map((file) => <FileDiff key={file.path} file={file} startsOpen={fits(file)} />)}
    </div>
  );
}

function FileDiff({ file, startsOpen }: { file: DiffFile; startsOpen: boolean }) {
  const [open, setOpen] = useState(startsOpen);
  const [shown, setShown] = useState(LINES_AT_ONCE);
  const rest = file.lines.length - shown;
  return (
    <details open={open} onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>
        <Icon name="chevron" />
        <span class="mono grow">{file.path}</span>
        {file.marks.map((mark) => <Badge key={mark}>{mark}</Badge>)}
        <span class="candidate-count" data-tone="good">+{count(file.added)}</span>
        <span class="candidate-count" data-tone="bad">−{count(file.removed)}</span>
      </summary>
      {open && (
        <table class="candidate-diff" aria-label={`Changes in ${file.path}`}>
          <tbody>
            {file.lines.slice(0, shown).map((line, index) => (
              <tr key={index} class={line.kind}>
                <td>{line.old}</td>
                <td>{line.new}</td>
                <td>{SIGNS[line.kind]}</td>
                <td>{line.text}</td>
              </tr>
            ))}
          </tbody>
        </table>
      )}
      {open && rest > 0 && (
        <Button
          variant="quiet"
          small
          onClick={() => setShown(shown + LINES_AT_ONCE)}
        >
          Show more ({count(rest)} lines to go)
        </Button>
      )}
    </details>
  );
}
