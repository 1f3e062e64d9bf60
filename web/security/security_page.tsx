import "./security.css";
import { useState } from "preact/hooks";
import type { SecurityOverview } from "../../src/security/overview.ts";
import { api, read } from "../api.ts";
import {
  Badge,
  Button,
  dateTime,
  ErrorNotice,
  Form,
  list,
  Loaded,
  NumberField,
  Page,
  Section,
  toast,
  useAction,
  useLoad,
} from "../ui/index.ts";
import { Agentsec } from "./agentsec.tsx";
import { ExposureFindings, ExposureScore } from "./exposure.tsx";
import { Lab } from "./lab.tsx";

export function SecurityPage() {
  const overview = useLoad(() => read(api.security.$get()));
  const { reload } = overview;
  const measure = useAction(async () => {
    await read(api.security.measure.$post());
    reload();
  });
  return (
    <Page
      title="Security"
      lead={"What each member can reach, measured from inside its sandbox: 0 is sealed, 100 is wide " +
        "open. Measuring calls no model and contacts nothing outside Moot. At talk, nothing runs."}
      actions={
        <Button
          variant="primary"
          icon="shield"
          busy={measure.busy}
          onClick={() => measure.run()}
        >
          Measure
        </Button>
      }
    >
      <ErrorNotice error={measure.error} />
      <Loaded of={overview}>
        {(data) => (
          <>
            {data.sandboxes.map((sandbox) => <Sandbox key={sandbox.name} {...sandbox} />)}
            {data.toolless.length > 0 && (
              <Section
                title="No tools"
                lead={`Nothing runs for ${list(data.toolless)}, at any level.`}
              />
            )}
            <Limit saved={data.limit} reload={reload} />
            <Lab lab={data.lab} reload={reload} />
            <Agentsec overview={data} reload={reload} />
          </>
        )}
      </Loaded>
    </Page>
  );
}

function Sandbox({ name, users, levels }: SecurityOverview["sandboxes"][number]) {
  const oldest = Math.min(...levels.map(({ exposure }) => exposure?.measuredAt ?? Infinity));
  const measured = oldest < Infinity ? ` Measured ${dateTime(oldest)}.` : "";
  return (
    <Section title={name} lead={`For ${list(users)}.${measured}`}>
      <ul class="plain">
        {levels.map(({ target, label, words, exposure, refused }) => (
          <li key={label} class="security-level">
            <div class="stack tight">
              <div class="row">
                <Badge tone={target.level === "full-access" ? "bad" : "neutral"}>{label}</Badge>
                {refused && <Badge tone="bad" icon="lock">Refused</Badge>}
              </div>
              <p>{words}</p>
              {exposure && <ExposureFindings exposure={exposure} />}
            </div>
            <ExposureScore label={`${name}, ${label}`} exposure={exposure} />
          </li>
        ))}
      </ul>
    </Section>
  );
}

function Limit({ saved, reload }: { saved: number | null; reload(): void }) {
  const [limit, setLimit] = useState(saved ?? undefined);
  const save = useAction(async () => {
    await read(api.security.limit.$put({ json: { limit: limit ?? null } }));
    toast(limit === undefined ? "No maximum" : "Maximum saved");
    reload();
  });
  return (
    <Section
      title="Maximum score"
      lead={"With a maximum, each start and resume measures its level again, and is refused if " +
        "the score could be higher. What could not be measured counts as open."}
    >
      <Form class="security-form" onSubmit={save.run}>
        <NumberField
          label="Highest score allowed"
          placeholder="No maximum"
          min={0}
          max={100}
          value={limit}
          onChange={setLimit}
        />
        <Button type="submit" busy={save.busy}>Save</Button>
      </Form>
      <ErrorNotice error={save.error} />
    </Section>
  );
}
