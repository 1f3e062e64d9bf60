import "./connections.css";
import { useLocation } from "preact-iso";
import { useEffect, useState } from "preact/hooks";
import type { ConnectionView, SavedConnection } from "../../src/contract/connection.ts";
import { api, read } from "../api.ts";
import { CouncilsSection } from "../councils/councils_section.tsx";
import {
  ActionButton,
  Button,
  inAppWords,
  LinkButton,
  Loaded,
  Message,
  Notice,
  Page,
  useLoad,
} from "../ui/index.ts";
import { ConnectionDialog, type DialogSubject } from "./connection_dialog.tsx";
import { ConnectionRow } from "./connection_row.tsx";
import { Discovery } from "./discovery.tsx";
import { Doctor } from "./doctor.tsx";

const canMeet = (connections: ConnectionView[]) => connections.some(({ ready }) => ready);

export function ConnectionsPage() {
  const connections = useLoad(() => read(api.connections.$get({ query: {} })));
  const [opening, open] = useState<DialogSubject>();
  const [warnings, setWarnings] = useState<string[]>([]);

  // A remedy's button on another page names the connection to edit.
  const { query, route } = useLocation();
  const named = connections.data?.find(({ id }) => id === query.edit);
  useEffect(() => {
    if (!named) return;
    open({ editing: named });
    route("/connections", true);
  }, [named]);

  function onChange(warnings: string[] = []): void {
    setWarnings(warnings);
    connections.reload();
  }

  /** The first warning repeats any problem, which the connection's row shows. */
  function onSaved({ warnings, ready, remedies }: SavedConnection): void {
    onChange(warnings.slice(ready ? 0 : 1).map((message) => inAppWords({ message, remedies })));
  }

  async function checkAgain(): Promise<void> {
    await read(api.connections.$get({ query: { refresh: "true" } }));
    onChange();
  }

  const actions = (
    <>
      <ActionButton variant="quiet" icon="refresh" act={checkAgain}>Check again</ActionButton>
      <Button variant="primary" icon="plus" onClick={() => open({})}>Add a connection</Button>
    </>
  );
  const lead = "A connection is one model that can take a seat. Keys are stored encrypted, and " +
    "go only to the address that they were saved for.";
  return (
    <Page title="Connections" lead={lead} actions={actions}>
      <Loaded of={connections}>
        {(all) => (
          <>
            <div class="stack" hidden={!all.length}>
              <div class="stack tight" role="status" hidden={!warnings.length}>
                {warnings.map((text) => (
                  <Notice key={text} tone="warn">
                    <Message text={text} />
                  </Notice>
                ))}
              </div>
              <ul class="plain roster" aria-label="Connections">
                {all.map((connection) => (
                  <ConnectionRow
                    key={connection.id}
                    connection={connection}
                    open={open}
                    onChange={onChange}
                  />
                ))}
              </ul>
              {canMeet(all) && (
                <div class="row">
                  <LinkButton href="/" icon="arrow">Hold a meeting</LinkButton>
                </div>
              )}
            </div>
            <CouncilsSection connections={all} onChange={connections.reload} />
            <Discovery connections={all} onChange={onChange} />
            <Doctor connections={all} />
          </>
        )}
      </Loaded>
      {opening && (
        <ConnectionDialog
          {...opening}
          onClose={() => open(undefined)}
          onSaved={onSaved}
        />
      )}
    </Page>
  );
}
