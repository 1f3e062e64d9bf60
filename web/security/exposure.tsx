import { scoreText, scoreTone } from "../../src/contract/scores.ts";
import type { Exposure } from "../../src/security/exposure.ts";
import { Disclosure, Meter, Notice, plural } from "../ui/index.ts";

export function ExposureScore({ label, exposure }: { label: string; exposure: Exposure | null }) {
  if (!exposure) return <p class="muted small">Not measured</p>;
  const tone = scoreTone(exposure);
  return (
    <div class="security-score" data-tone={tone}>
      <strong>{scoreText(exposure)}</strong>
      <Meter label={label} value={exposure.worst} max={100} tone={tone} />
    </div>
  );
}

export function ExposureFindings({ exposure: { findings, error } }: { exposure: Exposure }) {
  if (error) return <Notice tone="warn" title="Unknown, which is not safe">{error}</Notice>;
  const notable = findings.filter(({ state }) => state !== "closed");
  if (!notable.length) return <p class="muted small">The probe found nothing open.</p>;
  return (
    <Disclosure summary={plural(notable.length, "finding")}>
      <ul class="security-findings">
        {notable.map(({ risk, title, state, weight, names }) => (
          <li key={risk}>
            {state === "unknown" && "Unknown: "}
            {title} <span class="muted">+{weight}</span>
            {names.length > 0 && <p class="mono small muted">{names.join(", ")}</p>}
          </li>
        ))}
      </ul>
    </Disclosure>
  );
}
