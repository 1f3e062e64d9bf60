import { TRAITS } from "../../src/rules/core/traits.ts";
import { topicLabel } from "../../src/rules/jury/topics.ts";
import { api, read } from "../api.ts";
import { ActionButton, Badge, ErrorNotice, Table, toast, useLoad } from "../ui/index.ts";
import { learnt, lessons } from "./learnt.ts";

/** The weights that the record suggests. With `about`, only if that record is among the evidence. */
export function Reflection({ about }: { about?: string }) {
  const { data, error, reload } = useLoad(() => read(api.reflection.$get()), [lessons.value]);
  const proposal = data?.proposal;
  if (!proposal) return <ErrorNotice error={error} onRetry={reload} />;
  const { rules, reason, evidence } = proposal;
  if (about && !evidence.some(({ id }) => id === about)) return null;
  async function approve(): Promise<void> {
    await learnt(api.reflection.approval.$post({ json: { rules } }));
    toast("The new weights apply from the next jury");
  }
  const dismiss = () => learnt(api.reflection.dismissal.$post());
  return (
    <section class="card stack" aria-label="Proposed weights">
      <p class="eyebrow">Proposed weights</p>
      <p class="serif">{reason}</p>
      <Table label="Proposed rules" columns={["Model", "Topic", "Now", "Proposed"]}>
        {rules.map(({ model, topic, current, multiplier }) => (
          <tr key={`${topic}|${model}`}>
            <th scope="row">{model}</th>
            <td>{topicLabel(topic)}</td>
            <td>{current}</td>
            <td>{multiplier}</td>
          </tr>
        ))}
      </Table>
      <ul class="stack tight plain">
        {evidence.map(({ id, kind, note, title }) => (
          <li key={id}>
            <Badge>{note}</Badge> <a href={`${TRAITS[kind].path}/${id}`} dir="auto">{title}</a>
          </li>
        ))}
      </ul>
      <div class="row">
        <ActionButton variant="primary" act={approve}>Approve</ActionButton>
        <ActionButton act={dismiss}>Dismiss</ActionButton>
      </div>
    </section>
  );
}
