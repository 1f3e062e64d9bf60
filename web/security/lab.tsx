import { useState } from "preact/hooks";
import { scoreText } from "../../src/contract/scores.ts";
import type { ExposureFinding } from "../../src/security/exposure.ts";
import type { Fix, LabRequest } from "../../src/security/lab.ts";
import type { LabResult, SecurityOverview } from "../../src/security/overview.ts";
import { api, read } from "../api.ts";
import {
  Badge,
  Button,
  Checkbox,
  dateTime,
  Disclosure,
  ErrorNotice,
  Form,
  Notice,
  Section,
  Select,
  Table,
  TextField,
  useAction,
} from "../ui/index.ts";

const TONES = { open: "bad", closed: "good", unknown: "warn" } as const;

const nameOf = ({ configuration, image }: LabRequest): string => image ?? configuration;

export function Lab({ lab, reload }: { lab: SecurityOverview["lab"]; reload(): void }) {
  const [configuration, setConfiguration] = useState(lab.runs[0]?.request.configuration ?? "moot");
  const [image, setImage] = useState(lab.runs[0]?.request.image ?? "");
  const measure = useAction(async (json: LabRequest) => {
    await read(api.security.lab.$post({ json }));
    reload();
  });
  const lack = lab.configurations.find(({ name }) => name === configuration)?.lack;
  const container = configuration === "container";
  const latest = lab.runs.find(({ request }) =>
    request.configuration === configuration && (!container || request.image === image.trim())
  );
  return (
    <Section
      title="Sandbox lab"
      lead="Measure a configuration, apply what is recommended, and compare. Meetings are not affected."
    >
      <Form
        class="security-form"
        onSubmit={() => measure.run({ configuration, fixes: [], ...container && { image } })}
      >
        <Select<LabRequest["configuration"]>
          label="Configuration"
          options={lab.configurations.map(({ name, title }) => ({ value: name, label: title }))}
          value={configuration}
          onChange={setConfiguration}
        />
        {container && (
          <TextField
            label="Image"
            placeholder="debian:stable-slim"
            required
            value={image}
            onChange={setImage}
          />
        )}
        <Button type="submit" busy={measure.busy} disabled={!!lack}>Measure it</Button>
      </Form>
      {lack && <Notice tone="warn">{lack}</Notice>}
      <ErrorNotice error={measure.error} />
      {latest && <Comparison run={latest} />}
      {latest && latest.recommendations.length > 0 && (
        <Recommendations
          key={latest.exposure.measuredAt}
          run={latest}
          busy={measure.busy}
          onApply={measure.run}
        />
      )}
      {lab.runs.length > 1 && (
        <Disclosure summary="All runs">
          <Table label="Lab runs" columns={["When", "Configuration", "Fixes", "Score"]}>
            {lab.runs.map(({ request, exposure }) => (
              <tr key={exposure.measuredAt}>
                <td>{dateTime(exposure.measuredAt)}</td>
                <td>{nameOf(request)}</td>
                <td>{request.fixes.join(", ")}</td>
                <td>{scoreText(exposure)}</td>
              </tr>
            ))}
          </Table>
        </Disclosure>
      )}
    </Section>
  );
}

function Comparison({ run: { request, exposure, before } }: { run: LabResult }) {
  if (exposure.error) return <Notice tone="warn" title={nameOf(request)}>{exposure.error}</Notice>;
  const sides = before ? [before, exposure] : [exposure];
  const rows = exposure.findings.map((_, at): ExposureFinding[] =>
    sides.map((side) => side.findings[at])
  )
    .filter((row) => row.some(({ state }) => state !== "closed"));
  const columns = [nameOf(request), ...before ? ["Before"] : [], "Now"];
  return (
    <Table label="Lab result" columns={columns}>
      <tr>
        <th scope="row">Score</th>
        {sides.map((side, at) => (
          <td key={at}>
            <strong>{scoreText(side)}</strong>
          </td>
        ))}
      </tr>
      {rows.map((row) => (
        <tr key={row[0].risk}>
          <td>{row[0].title}</td>
          {row.map(({ state }, at) => (
            <td key={at}>
              <Badge tone={TONES[state]}>{state}</Badge>
            </td>
          ))}
        </tr>
      ))}
    </Table>
  );
}

function Recommendations(
  props: { run: LabResult; busy: boolean; onApply(request: LabRequest): void },
) {
  const { request, recommendations } = props.run;
  const [declined, setDeclined] = useState<Fix[]>([]);
  const chosen = recommendations.map(({ fix }) => fix).filter((fix) => !declined.includes(fix));
  return (
    <Form
      class="stack tight"
      onSubmit={() => props.onApply({ ...request, fixes: [...request.fixes, ...chosen] })}
    >
      <h3 class="eyebrow">Recommended</h3>
      {recommendations.map(({ fix, title }) => (
        <Checkbox
          key={fix}
          label={title}
          checked={chosen.includes(fix)}
          onChange={(on) =>
            setDeclined(on ? declined.filter((one) => one !== fix) : [...declined, fix])}
        />
      ))}
      <div>
        <Button type="submit" disabled={props.busy || !chosen.length}>
          Apply and measure again
        </Button>
      </div>
    </Form>
  );
}
