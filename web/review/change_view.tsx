// The diff with its findings at their lines, and the findings that have no line in it.
import { useMemo } from "preact/hooks";
import type { Diff } from "../../src/rules/core/workspace.ts";
import type { Meeting } from "../../src/rules/meeting/state.ts";
import type { ListedFinding } from "../../src/rules/review/findings.ts";
import { type DiffFile, openAtFirst, visibleCode } from "../diff/diff.ts";
import { FileDiff } from "../diff/file_diff.tsx";
import { FirstOf } from "../diff/first_of.tsx";
import { Badge } from "../ui/index.ts";
import { fileAnchor } from "./file_list.tsx";
import { FindingCard } from "./finding_card.tsx";
import { rangeIn } from "./placing.ts";

interface Props {
  meeting: Meeting;
  findings: ListedFinding[];
}

export function FindingCards({ meeting, findings, title }: Props & { title: string }) {
  if (!findings.length) return null;
  return (
    <section class="stack tight" aria-label={title}>
      <h2>{title}</h2>
      {findings.map((finding) => (
        <FindingCard key={finding.id} meeting={meeting} finding={finding} />
      ))}
    </section>
  );
}

interface ChangeProps extends Props {
  diff: Diff;
  files: DiffFile[];
  /** What the address points at. */
  target: string;
}

/** Files with findings come first, the gravest first. */
export function ChangeView({ meeting, findings, diff, files, target }: ChangeProps) {
  const places = useMemo(() => new Map(files.map(({ path }, index) => [path, index])), [files]);
  const placed = findings.flatMap((finding) => {
    const file = files[places.get(visibleCode(finding.file)) ?? -1];
    const range = file && rangeIn(file, finding);
    return range ? { finding, file, range } : [];
  });
  const byFile = Map.groupBy(placed, ({ file }) => file);
  const inDiff = new Set(placed.map(({ finding }) => finding));
  const ordered = [...new Set([...byFile.keys(), ...files])];
  const skipped = new Set(diff.skipped?.map(({ path }) => visibleCode(path)));
  const open = openAtFirst(ordered.filter(({ path }) => !skipped.has(path)));
  const anchorOf = ({ path }: DiffFile) => fileAnchor(places.get(path) ?? -1);
  const isWanted = (file: DiffFile) =>
    target === anchorOf(file) || !!byFile.get(file)?.some(({ finding }) => finding.id === target);
  const remarksOn = (file: DiffFile) =>
    byFile.get(file)?.map(({ finding, range }) => ({
      ...range,
      content: <FindingCard key={finding.id} meeting={meeting} finding={finding} inDiff />,
    }));
  return (
    <>
      <FindingCards
        title="Outside the diff"
        meeting={meeting}
        findings={findings.filter((finding) => !inDiff.has(finding))}
      />
      <section class="stack tight" aria-label="The change">
        <h2>The change</h2>
        <FirstOf items={ordered} noun="file" always={(file) => byFile.has(file) || isWanted(file)}>
          {(file) => (
            <li key={file.path}>
              <FileDiff
                id={anchorOf(file)}
                file={file}
                whole={open.has(file)}
                remarks={remarksOn(file)}
                wanted={isWanted(file)}
              >
                {skipped.has(file.path) && <Badge>skipped</Badge>}
              </FileDiff>
            </li>
          )}
        </FirstOf>
      </section>
    </>
  );
}
