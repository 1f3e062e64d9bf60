import { useState } from "preact/hooks";
import { arithmeticOf, pathOf } from "../../src/contract/history.ts";
import type { Retention } from "../../src/contract/history_responses.ts";
import { byteSize } from "../../src/lib/format.ts";
import { api, read } from "../api.ts";
import { withWarning } from "../history/actions.tsx";
import {
  Button,
  count,
  ErrorNotice,
  Form,
  Notice,
  NumberField,
  plural,
  Section,
  Segmented,
  Table,
  toast,
  useAction,
} from "../ui/index.ts";

const POLICIES = [
  { value: "all", label: "All" },
  { value: "number", label: "A number" },
  { value: "max", label: "As many as fit" },
] as const;

const HINTS = {
  all: "Nothing is ever removed. If the disk runs out of room, a new meeting is refused.",
  number:
    "At the limit, a demo, or else the oldest finished meeting, is deleted to make way for a new one.",
  max:
    "When the room worked out below is used up, a demo, or else the oldest finished meeting, is deleted.",
};

export function KeepSection({ keep, space, next }: Retention) {
  const [policy, setPolicy] = useState<keyof typeof HINTS>(
    typeof keep === "number" ? "number" : keep,
  );
  const [most, setMost] = useState<number | undefined>(
    typeof keep === "number" ? keep : Math.max(100, space.kept),
  );
  const chosen = policy === "number" ? most ?? 0 : policy;
  const save = useAction(async () => {
    const put = (confirmed: boolean) =>
      read(api.settings.$put({ json: { keep: chosen, confirmed } }));
    if (await withWarning(put)) toast("Saved");
  });
  return (
    <Section
      title="History"
      lead="Pinned, archived and unfinished meetings, and those with an unapplied candidate, are never removed."
    >
      <Form onSubmit={save.run}>
        <Segmented
          label="Meetings to keep"
          hint={HINTS[policy]}
          options={POLICIES}
          value={policy}
          onChange={(value) => setPolicy(value)}
        />
        {policy === "number" && (
          <div class="row">
            <NumberField label="At most" min={1} required value={most} onChange={setMost} />
          </div>
        )}
        <ErrorNotice error={save.error} />
        <div class="row">
          <Button type="submit" variant="primary" busy={save.busy} disabled={chosen === keep}>
            Save
          </Button>
        </div>
      </Form>
      {next.length > 0 && (
        <Notice tone="warn" title="The history is at its limit">
          Starting a meeting deletes <a href={pathOf(next[0])}>{next[0].title}</a>
          {next.length > 1 && ` and ${count(next.length - 1)} more`}. Pin or archive what you want
          to keep.
        </Notice>
      )}
    </Section>
  );
}

export function SpaceSection({ space, pinned, archived }: Retention) {
  const total = plural(space.kept + pinned + archived, "meeting");
  return (
    <Section
      title="Space"
      lead={`${byteSize(space.used)} used by ${total} (${count(pinned)} pinned, ${
        count(archived)
      } archived) and the search index.`}
    >
      <Table label="How the room is worked out" columns={["Figure", "Now", "Worked out as"]}>
        {arithmeticOf(space).map(([name, value, how]) => (
          <tr key={name}>
            <th scope="row">{name}</th>
            <td class="figures">{value}</td>
            <td class="muted">{how}</td>
          </tr>
        ))}
      </Table>
    </Section>
  );
}
