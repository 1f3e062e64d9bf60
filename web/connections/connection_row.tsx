import type { ConnectionView } from "../../src/contract/connection.ts";
import { effectsOfRemoving } from "../../src/contract/council_words.ts";
import { api, read } from "../api.ts";
import { Badge, Button, confirm, Menu, Message } from "../ui/index.ts";
import type { DialogSubject } from "./connection_dialog.tsx";
import { useTrial } from "./trial.tsx";

const CREDENTIALS = {
  "saved": "saved key",
  "environment": "key from the environment",
  "sign-in": "its own sign-in",
  "none": "",
};

interface RowProps {
  connection: ConnectionView;
  open(opening: DialogSubject): void;
  onChange(): void;
}

export function ConnectionRow({ connection, open, onChange }: RowProps) {
  const { id, name, model, provider, recipient, credential, perspective, problem } = connection;
  const param = { name: id };
  const trial = useTrial(async () => {
    const report = await read(api.connections[":name"].test.$post({ param, json: {} }));
    onChange(); // A test can change whether it is ready.
    return report;
  }, id);

  function edit(): void {
    trial.forget();
    open({ editing: connection });
  }

  const facts = [
    provider,
    recipient !== provider && `sends to ${recipient}`,
    CREDENTIALS[credential],
    connection.headers.length > 0 && `with ${connection.headers.join(", ")}`,
  ];

  async function remove(): Promise<void> {
    const body = [
      "Any key saved for it goes too. Its past meetings stay, but cannot sit again until you add " +
      "a connection of the same name.",
      ...effectsOfRemoving(id, await read(api.councils.$get())),
    ].join(" ");
    if (!await confirm({ title: `Remove ${name}?`, body, action: "Remove", danger: true })) return;
    await read(api.connections[":name"].$delete({ param }));
    onChange();
  }

  return (
    <li>
      <div>
        <p class="row">
          <strong>{name}</strong>
          {model && model !== name && <span class="mono muted">{model}</span>}
          {problem ? <Badge tone="bad">Not ready</Badge> : <Badge tone="good">Ready</Badge>}
        </p>
        <p class="muted small">{facts.filter(Boolean).join(" · ")}</p>
        {perspective && <p class="small truncate">{perspective}</p>}
      </div>
      <div class="row">
        {problem && credential !== "sign-in" && (
          <Button
            small
            label={`Edit ${name}`}
            onClick={edit}
          >
            Edit
          </Button>
        )}
        <Button small label={`Test ${name}`} busy={trial.busy} onClick={trial.run}>Test</Button>
        <Menu
          variant="quiet"
          small
          icon="more"
          label={`More for ${name}`}
          items={[
            { label: "Edit", icon: "edit", onSelect: edit },
            {
              label: "Add another model",
              icon: "plus",
              onSelect: () => open({ like: connection }),
            },
            { label: "Remove", icon: "trash", danger: true, onSelect: remove },
          ]}
        />
      </div>
      {trial.outcome ??
        (problem && (
          <p class="toned small" data-tone="bad">
            <Message text={problem} remedies={connection.remedies} />
          </p>
        ))}
    </li>
  );
}
