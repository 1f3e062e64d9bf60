import { api, read } from "../api.ts";
import { ActionButton, Badge, ErrorNotice, toast, type Tone, useLoad } from "../ui/index.ts";
import { learnt, lessons } from "./learnt.ts";

const TONES: Record<string, Tone> = { right: "good", wrong: "bad" };

/** The one rule that the record suggests. With `about`, only if that jury is among its evidence. */
export function Reflection({ about }: { about?: string }) {
  const { data, error, reload } = useLoad(() => read(api.reflection.$get()), [lessons.value]);
  const proposal = data?.proposal;
  if (!proposal) return <ErrorNotice error={error} onRetry={reload} />;
  const { model, topic, current, multiplier, rule, reason, evidence } = proposal;
  if (about && !evidence.some(({ id }) => id === about)) return null;
  async function approve(): Promise<void> {
    await learnt(api.weights.$post({ json: { rule } }));
    toast(`${model} now weighs ${multiplier} on ${topic}`);
  }
  const dismiss = () => learnt(api.reflection.dismissal.$post({ json: { model, topic } }));
  return (
    <section class="card stack" aria-label="Proposed rule">
      <p class="eyebrow">Proposed rule</p>
      <p class="serif">
        Weigh <strong>{model}</strong> at {multiplier} on {topic}, in place of {current}.
      </p>
      <p class="muted">{reason}</p>
      <ul class="stack tight plain">
        {evidence.map(({ id, note, title }) => (
          <li key={id}>
            <Badge tone={TONES[note]}>{note}</Badge>{" "}
            <a href={`/juries/${id}`} dir="auto">{title}</a>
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
