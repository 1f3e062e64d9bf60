import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type { ConnectionView, Provider } from "../../src/contract/connection.ts";
import { FREE_MODEL_LIMITS } from "../../src/contract/free_models.ts";
import { api, read } from "../api.ts";
import {
  ActionButton,
  Button,
  FormDialog,
  Section,
  TextField,
  toast,
  useLoad,
} from "../ui/index.ts";
import { ExternalLink } from "../ui/markdown.tsx";

interface DiscoveryProps {
  connections: ConnectionView[];
  onChange(warnings: string[]): void;
}

/** Offers to add connections whose models Moot picks: found keys, local servers, a free council. */
export function Discovery({ connections, onChange }: DiscoveryProps) {
  const [searches, setSearches] = useState(0);
  const [askingKey, setAskingKey] = useState(false);
  const local = searches > 0;
  const offers = useLoad(() => read(api.discovery.$post({ json: { local } })), [
    connections,
    searches,
  ]);
  const found = offers.data ?? [];

  async function adopt(provider: Provider): Promise<void> {
    const added = await read(api.discovery.adopt.$post({ json: { providers: [provider] } }));
    toast(`Added ${added.connections.map(({ name }) => name).join(", ")}`);
    onChange(added.warnings);
  }

  const searched = local && !offers.loading && !found.some(({ provider }) => provider.preset);
  return (
    <Section title={connections.length ? "More at hand" : "Start with what is at hand"}>
      <ul class="plain roster">
        {found.map(({ provider, label, source }) => (
          <Way
            key={label}
            title={label}
            about={`Found ${provider.preset ? "at" : "in"} ${source}.`}
          >
            <ActionButton small label={`Add ${label}`} act={() => adopt(provider)}>
              Add
            </ActionButton>
          </Way>
        ))}
        <Way
          title="Models on this machine"
          about={searched
            ? "No other server with a model answered. Start one, or add its address by hand."
            : "Ollama, LM Studio, vLLM and llama.cpp, on their usual ports."}
        >
          <Button small busy={local && offers.loading} onClick={() => setSearches(searches + 1)}>
            Look for servers
          </Button>
        </Way>
        {!found.some(({ provider }) => provider.type === "openrouter") && (
          <Way
            title="A free council"
            about="One OpenRouter key seats three free models of different families."
          >
            <Button small onClick={() => setAskingKey(true)}>Use a key</Button>
          </Way>
        )}
        {!connections.some(({ credential }) => credential === "sign-in") && (
          <Way
            title="Codex or Claude Code"
            about="Once installed and signed in, either takes a seat with no set-up."
          />
        )}
      </ul>
      {askingKey && <FreeCouncilDialog adopt={adopt} onClose={() => setAskingKey(false)} />}
    </Section>
  );
}

function Way(props: { title: string; about: string; children?: ComponentChildren }) {
  return (
    <li>
      <div>
        <strong>{props.title}</strong>
        <p class="muted small" aria-live="polite">{props.about}</p>
      </div>
      {props.children}
    </li>
  );
}

function FreeCouncilDialog(props: { adopt(provider: Provider): Promise<void>; onClose(): void }) {
  const [key, setKey] = useState("");
  const act = () => props.adopt({ type: "openrouter", key });
  const page = "https://openrouter.ai/settings/keys";
  return (
    <FormDialog title="A free council" submit="Seat three models" act={act} onClose={props.onClose}>
      <p class="muted">{FREE_MODEL_LIMITS}</p>
      <TextField
        label="OpenRouter key"
        type="password"
        hint={<ExternalLink href={page}>Get a key</ExternalLink>}
        value={key}
        onChange={setKey}
        required
        autofocus
      />
    </FormDialog>
  );
}
