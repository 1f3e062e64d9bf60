import { useState } from "preact/hooks";
import type { HermesSetup } from "../../src/integrations/hermes/link.ts";
import { Refusal } from "../../src/rules/core/refusal.ts";
import { api, read } from "../api.ts";
import { Button, confirm, ErrorNotice, Section, Table, useAction, useLoad } from "../ui/index.ts";

async function setUp(install = false): Promise<HermesSetup | undefined> {
  try {
    return await read(api.hermes.setup.$post({ json: { install } }));
  } catch (error) {
    if (!(error instanceof Refusal) || error.code !== "needs-confirmation") throw error;
    const question = { title: "Install Hermes Agent?", body: error.message, action: "Install" };
    return await confirm(question) ? await setUp(true) : undefined;
  }
}

async function takeOut(): Promise<undefined> {
  const body =
    "Moot's providers, skill and mirrored verdicts go. Hermes' own settings and notes stay.";
  if (await confirm({ title: "Remove Moot from Hermes?", body, action: "Remove", danger: true })) {
    await read(api.hermes.setup.$delete());
  }
}

function Providers({ providers }: HermesSetup) {
  return (
    <>
      <Table label="Providers in Hermes" columns={["Provider", "Address", "Key variable"]}>
        {providers.map(({ name, address, keyVariable }) => (
          <tr key={name}>
            <td class="mono">{name}</td>
            <td>{address}</td>
            <td>{keyVariable ? <code>{keyVariable}</code> : "None needed"}</td>
          </tr>
        ))}
      </Table>
      <p class="hint">Moot copies no key. Put yours in the .env file in Hermes' home.</p>
    </>
  );
}

export function HermesSection() {
  const status = useLoad(() => read(api.hermes.$get()));
  const [setup, setSetup] = useState<HermesSetup>();
  const change = useAction(async (act: () => Promise<HermesSetup | undefined>) => {
    setSetup(await act());
    status.reload();
  });
  const home = status.data?.home;
  return (
    <Section
      title="Hermes Agent"
      lead="Give your own Hermes your providers, a council skill and a memory of new verdicts."
    >
      {home && (
        <p>
          Verdicts are mirrored into <code>{home}</code>.
        </p>
      )}
      {setup && <Providers {...setup} />}
      <ErrorNotice error={change.error ?? status.error} />
      <div class="row">
        <Button busy={change.busy} onClick={() => change.run(setUp)}>
          {home ? "Update providers" : "Set up Hermes"}
        </Button>
        {home && (
          <Button variant="quiet" disabled={change.busy} onClick={() => change.run(takeOut)}>
            Remove from Hermes
          </Button>
        )}
      </div>
    </Section>
  );
}
