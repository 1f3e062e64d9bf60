// The files under review, and who read each.
import { nameOf } from "../../src/rules/core/proceeding.ts";
import type { Meeting } from "../../src/rules/meeting/state.ts";
import { type FileCoverage, reviewCoverage } from "../../src/rules/review/coverage.ts";
import type { ListedFinding } from "../../src/rules/review/findings.ts";
import { READERS_NEEDED } from "../../src/rules/review/part_room.ts";
import { overlooksUnread } from "../../src/rules/rules_1.ts";
import { visibleCode } from "../diff/diff.ts";
import { FirstOf } from "../diff/first_of.tsx";
import { Badge, Disclosure, list, MemberMark, plural } from "../ui/index.ts";
import { SEVERITY_TONES } from "./looks.ts";

interface Props {
  meeting: Meeting;
  findings: ListedFinding[];
  open: boolean;
}

export const fileAnchor = (index: number): string => `file-${index + 1}`;

export function FileList({ meeting, findings, open }: Props) {
  const changed = meeting.workspace?.change?.diff.files;
  const places = new Map(changed?.map((path, index) => [path, index]));
  const byFile = Map.groupBy(findings, ({ file }) => file);
  // A review of release 0.1.0 has no note of what was read.
  const known = !overlooksUnread(meeting);
  const lacksReaders = ({ readBy, skipped }: FileCoverage) =>
    known && !!changed && !skipped && readBy.length < READERS_NEEDED;
  const rank = (file: FileCoverage) => byFile.has(file.path) ? 0 : lacksReaders(file) ? 1 : 2;
  const files = reviewCoverage(meeting).sort((a, b) => rank(a) - rank(b));
  const skipped = files.filter((file) => file.skipped).length;
  const unread = files.filter(lacksReaders).length;
  const detail = known && [
    `${files.length - skipped - unread} read`,
    unread && `${unread} not`,
    skipped && `${skipped} skipped`,
  ].filter(Boolean).join(", ");

  function row(file: FileCoverage) {
    const place = places.get(file.path);
    const own = byFile.get(file.path);
    const name = visibleCode(file.path);
    const readers = list(file.readBy.map((seat) => nameOf(meeting, seat)));
    return (
      <li key={file.path}>
        {place === undefined
          ? <span class="mono">{name}</span>
          : <a class="mono" href={`#${fileAnchor(place)}`}>{name}</a>}
        <span class="review-readers hint">
          {readers && (
            <span
              class="row"
              role="img"
              aria-label={`Read by ${readers}`}
              title={`Read by ${readers}`}
            >
              Read by {file.readBy.map((seat) => <MemberMark key={seat} seat={seat} />)}
            </span>
          )}
          {file.carried && (
            <a href={`/meetings/${file.carried.review}`}>
              {file.carried.whole ? "earlier" : "partly earlier"}
            </a>
          )}
          {file.skipped && `Skipped: ${file.skipped}`}
          {lacksReaders(file) && (
            <span class="toned" data-tone={meeting.status === "complete" ? "warn" : "neutral"}>
              {readers ? "alone" : "Not read"}
            </span>
          )}
        </span>
        {own && (
          <Badge tone={SEVERITY_TONES[own[0].severity]}>{plural(own.length, "finding")}</Badge>
        )}
      </li>
    );
  }

  return (
    <nav class="review-files" aria-label="Files">
      <Disclosure summary={plural(files.length, "file")} detail={detail} open={open}>
        {!known && <p class="hint">The rules of this review kept no note of who read what.</p>}
        <FirstOf items={files} noun="file">{row}</FirstOf>
      </Disclosure>
    </nav>
  );
}
