import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type { TestReport } from "../../src/contract/connection.ts";
import type { Remedy } from "../../src/rules/core/refusal.ts";
import { CallsButton } from "../calls/calls.tsx";
import { announce, ErrorNotice, Icon, Message, useAction } from "../ui/index.ts";

const LOOKS = {
  passed: { tone: "good", icon: "check", word: "Passed" },
  failed: { tone: "bad", icon: "alert", word: "Failed" },
  skipped: { tone: "neutral", icon: "minus", word: "Left out" },
} as const;

export interface Check {
  name: string;
  status: keyof typeof LOOKS;
  detail: string;
  remedies?: Remedy[];
}

export function TestStages({ label, checks }: { label: string; checks: Check[] }) {
  return (
    <ul class="plain roster-checks small" aria-label={label}>
      {checks.map(({ name, status, detail, remedies }) => (
        <li key={name} data-tone={LOOKS[status].tone}>
          <strong class="toned">
            <Icon name={LOOKS[status].icon} />
            <span class="visually-hidden">{LOOKS[status].word}:</span> {name}
          </strong>
          <span>
            <Message text={detail} remedies={remedies} />
          </span>
        </li>
      ))}
    </ul>
  );
}

const STAGES = { reach: "Reach", key: "Key", reply: "Reply" };

/** Test connection. A report shows only while `subject` is still what was tested. */
export function useTrial(
  test: () => Promise<TestReport>,
  subject: unknown,
): { run(): void; forget(): void; busy: boolean; outcome?: ComponentChildren } {
  const current = JSON.stringify(subject);
  const [last, setLast] = useState<{ tested: string; report: TestReport }>();
  const { run, busy, error } = useAction(async () => {
    setLast(undefined);
    const report = await test();
    setLast({ tested: current, report });
    announce(report.ok ? "The test passed." : "The test failed.");
  });
  const forget = () => setLast(undefined);
  if (error) return { run, forget, busy, outcome: <ErrorNotice error={error} /> };
  if (last?.tested !== current) return { run, forget, busy };
  const checks = last.report.stages.map((stage) => ({ ...stage, name: STAGES[stage.stage] }));
  const outcome = (
    <div class="stack tight">
      <TestStages label="Test result" checks={checks} />
      {!last.report.ok && <CallsButton meeting={null} />}
    </div>
  );
  return { run, forget, busy, outcome };
}
