import { useState } from "preact/hooks";
import type { SecurityOverview } from "../../src/security/overview.ts";
import { api, read } from "../api.ts";
import {
  Button,
  confirm,
  dateTime,
  Disclosure,
  ErrorNotice,
  Form,
  Section,
  Select,
  Table,
  useAction,
} from "../ui/index.ts";

export function Agentsec({ overview, reload }: { overview: SecurityOverview; reload(): void }) {
  const { path, source, warning, reports } = overview.agentsec;
  const choices = overview.sandboxes.flatMap(({ name, levels }) =>
    levels.map(({ target, label }) => ({ target, label: `${name}, ${label}` }))
  );
  const [chosen, setChosen] = useState(0);
  const action = useAction(async () => {
    await (path ? run() : install());
    reload();
  });

  async function install(): Promise<void> {
    const body = <p class="security-wrap">Moot will download {source} and install it with pip.</p>;
    if (!await confirm({ title: "Install agentsec-pack?", body, action: "Install" })) return;
    await read(api.security.agentsec.install.$post());
  }

  async function run(): Promise<void> {
    if (!await confirm({ title: "Run agentsec-pack?", body: warning, action: "Run it" })) return;
    const { target } = choices[chosen];
    await read(api.security.agentsec.run.$post({ json: { ...target, confirmed: true } }));
  }

  return (
    <Section
      title="agentsec-pack"
      lead={"A separate tool with a deeper probe and its own scale. It contacts outside hosts. " +
        (path ? `Found at ${path}.` : "It is not installed.")}
    >
      <Form class="security-form" onSubmit={action.run}>
        {path && (
          <Select
            label="Boundary"
            options={choices.map(({ label }, index) => ({ value: `${index}`, label }))}
            value={`${chosen}`}
            onChange={(index) => setChosen(Number(index))}
          />
        )}
        <Button type="submit" busy={action.busy}>{path ? "Run its probe" : "Install it"}</Button>
      </Form>
      <ErrorNotice error={action.error} />
      {reports.map(({ of, score, measuredAt, findings, recommended_flags: advice }) => (
        <Disclosure key={of} summary={`${of}: ${score} of 100`} detail={dateTime(measuredAt)} open>
          <Table label={`Findings for ${of}`} columns={["Severity", "Finding", "Remedy"]}>
            {findings.map(({ id, severity, title, remediation }) => (
              <tr key={id}>
                <td>{severity}</td>
                <td>
                  {title} <span class="muted">{id}</span>
                </td>
                <td>{remediation}</td>
              </tr>
            ))}
          </Table>
          {advice.length > 0 && <p class="small muted">It recommends: {advice.join(" ")}</p>}
        </Disclosure>
      ))}
    </Section>
  );
}
