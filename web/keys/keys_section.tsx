import "../devices/devices.css";
import { useState } from "preact/hooks";
import type { NewKey } from "../../src/server/routes/keys.ts";
import { api, read } from "../api.ts";
import {
  ActionButton,
  Button,
  CommandLine,
  confirm,
  dateTime,
  FormDialog,
  Loaded,
  Notice,
  Section,
  TextField,
  useLoad,
} from "../ui/index.ts";

function AddKeyDialog({ onAdded, onClose }: { onAdded(key: NewKey): void; onClose(): void }) {
  const [name, setName] = useState("");
  const add = () => read(api.keys.$post({ json: { name } })).then(onAdded);
  return (
    <FormDialog title="Add a key" submit="Add" act={add} onClose={onClose}>
      <TextField label="Name" hint="The tool that will use it." value={name} onChange={setName} />
    </FormDialog>
  );
}

export function KeysSection() {
  const listed = useLoad(() => read(api.keys.$get()));
  const [adding, setAdding] = useState(false);
  const [added, setAdded] = useState<NewKey>();

  function show(key: NewKey): void {
    setAdded(key);
    listed.reload();
  }

  async function remove(id: string, name: string): Promise<void> {
    const body = "Its tool is cut off at once, and any meeting that it waits for is stopped.";
    if (!await confirm({ title: `Remove ${name}?`, body, action: "Remove", danger: true })) return;
    await read(api.keys[":name"].$delete({ param: { name: id } }));
    if (added?.id === id) setAdded(undefined);
    listed.reload();
  }

  return (
    <Section
      title="Keys for other tools"
      lead="A tool that speaks OpenAI's API can use a saved council as its model. A key lets it ask, at your cost, and nothing else."
    >
      <Loaded of={listed}>
        {({ keys, baseUrl }) => (
          <>
            {added && (
              <Notice tone="good" title={`Copy the key for ${added.name} now. It is shown once.`}>
                <CommandLine>{added.key}</CommandLine>
              </Notice>
            )}
            {keys.length > 0 && (
              <ul class="devices" aria-label="Keys">
                {keys.map(({ id, name, createdAt }) => (
                  <li key={id}>
                    <div>
                      <strong>{name}</strong>
                      <p class="hint">Made {dateTime(createdAt)}</p>
                    </div>
                    <ActionButton small aria-label={`Remove ${name}`} act={() => remove(id, name)}>
                      Remove
                    </ActionButton>
                  </li>
                ))}
              </ul>
            )}
            <p class="hint">
              {baseUrl
                ? (
                  <>
                    Give the tool the base URL{" "}
                    <code>{baseUrl}</code>, and a council's name as the model.
                  </>
                )
                : "Keys are made and used on the machine that runs Moot."}
            </p>
            {baseUrl && (
              <div class="row">
                <Button icon="plus" onClick={() => setAdding(true)}>Add a key</Button>
              </div>
            )}
          </>
        )}
      </Loaded>
      {adding && <AddKeyDialog onAdded={show} onClose={() => setAdding(false)} />}
    </Section>
  );
}
