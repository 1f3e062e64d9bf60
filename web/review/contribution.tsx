// What an entry of the transcript did to a review's findings.
import type { Meeting } from "../../src/rules/meeting/state.ts";
import { type Contribution, keptFinding } from "../../src/rules/review/ledger.ts";
import { Facts } from "../ui/index.ts";
import { RulingView } from "./ruling.tsx";

export function ContributionFields({ meeting, made }: { meeting: Meeting; made: Contribution }) {
  const link = (id: string, title = keptFinding(meeting.ledger, id)?.raised.title) => (
    <span dir="auto">
      <a href={`#${id}`}>{id}</a> {title}
    </span>
  );
  const links = (findings: { id: string; title?: string }[]) =>
    findings.length > 0 && (
      <ul class="plain">{findings.map(({ id, title }) => <li key={id}>{link(id, title)}</li>)}</ul>
    );
  return (
    <Facts
      rows={[
        ["Raises", links(made.raised)],
        [
          "Rules",
          made.rulings.length > 0 && (
            <ul key="rulings" class="plain stack rulings">
              {made.rulings.map((ruling) => (
                <RulingView key={ruling.finding} ruling={ruling}>{link(ruling.finding)}</RulingView>
              ))}
            </ul>
          ),
        ],
        ["Mends", links(made.mended.map((id) => ({ id })))],
        ["Withdraws", links(made.withdrawn.map((id) => ({ id })))],
        ["Not examined", made.unexamined.join("; ")],
      ]}
    />
  );
}
