import "./diff.css";
import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { DiffLine } from "../../src/rules/review/diff_sections.ts";
import { Badge, Button, count, Icon } from "../ui/index.ts";
import { type DiffFile, type Range, runsOf } from "./diff.ts";

const LINES_AT_ONCE = 1000;
const LINES_AROUND = 12;
const SIGNS = { added: "+", removed: "−", same: "", header: "", note: "" };

/** Something to show under some of a file's lines, given by their places in `lines`. */
export interface Remark extends Range {
  content: ComponentChildren;
}

interface Props {
  file: DiffFile;
  /** Starts with its lines shown. Otherwise it is folded, but for the lines around its remarks. */
  whole: boolean;
  remarks?: Remark[];
  id?: string;
  /** Unfolds it, as a link leads here. */
  wanted?: boolean;
  /** Shown beside its name. */
  children?: ComponentChildren;
}

export function FileDiff({ file, whole, remarks = [], id, wanted, children }: Props) {
  const remarked = remarks.length > 0;
  const [open, setOpen] = useState(whole || remarked);
  useEffect(() => void ((remarked || wanted) && setOpen(true)), [remarked, wanted]);
  return (
    <details
      id={id}
      class="diff-file"
      open={open}
      onToggle={(event) => setOpen(event.currentTarget.open)}
    >
      <summary>
        <Icon name="chevron" />
        <span class="diff-name">
          <span class="mono">{file.path}</span>
          {file.marks.map((mark) => <Badge key={mark}>{mark}</Badge>)}
          {children}
        </span>
        <span class="toned figures" data-tone="good">+{count(file.added)}</span>
        <span class="toned figures" data-tone="bad">−{count(file.removed)}</span>
      </summary>
      {open && <Lines file={file} whole={whole || !remarked} remarks={remarks} />}
    </details>
  );
}

function Lines({ file, whole, remarks }: Required<Pick<Props, "file" | "whole" | "remarks">>) {
  const [asked, setAsked] = useState<Range[]>([]);
  const around = remarks.map(({ from, to }) => ({
    from: from - LINES_AROUND,
    to: to + LINES_AROUND,
  }));
  const start = { from: 0, to: whole ? LINES_AT_ONCE : 0 };
  const under = Map.groupBy(remarks, ({ to }) => to - 1);

  function rows({ from, to }: Range): ComponentChildren[] {
    return file.lines.slice(from, to).flatMap((line, offset) => {
      const at = from + offset;
      const marked = remarks.some((remark) => remark.from <= at && at < remark.to);
      const row = <Line key={at} line={line} marked={marked} />;
      const here = under.get(at);
      if (!here) return [row];
      return [
        row,
        <tr key={`under ${at}`} class="diff-remarks">
          <td colSpan={4}>
            <div class="stack tight">{here.map(({ content }) => content)}</div>
          </td>
        </tr>,
      ];
    });
  }

  const gap = ({ from, to }: Range) => (
    <tr key={`gap ${from}`} class="note">
      <td colSpan={4}>
        <Button
          variant="quiet"
          small
          onClick={() => setAsked([...asked, { from, to: from + LINES_AT_ONCE }])}
        >
          Show more ({count(to - from)} hidden)
        </Button>
      </td>
    </tr>
  );

  return (
    <table class="diff-lines" aria-label={`Changes in ${file.path}`}>
      <tbody>
        {runsOf(file.lines.length, [start, ...around, ...asked])
          .flatMap((run) => run.shown ? rows(run) : [gap(run)])}
      </tbody>
    </table>
  );
}

function Line({ line, marked }: { line: DiffLine; marked: boolean }) {
  return (
    <tr class={marked ? `${line.kind} marked` : line.kind}>
      <td>{line.old}</td>
      <td>{line.new}</td>
      <td>{SIGNS[line.kind]}</td>
      <td>{line.text}</td>
    </tr>
  );
}
