import { useState } from "preact/hooks";
import type { ConnectionView } from "../../src/contract/connection.ts";
import { LEAST_WEIGHT, MOST_WEIGHT } from "../../src/rules/jury/fitting.ts";
import { topicLabel } from "../../src/rules/jury/topics.ts";
import type { Score, WeightRule } from "../../src/rules/jury/weights.ts";
import { api } from "../api.ts";
import {
  ActionButton,
  DialogButton,
  FormDialog,
  NumberField,
  Section,
  Select,
  Table,
  TextField,
} from "../ui/index.ts";
import { learnt } from "./learnt.ts";
import { Reflection } from "./reflection.tsx";

interface Choices {
  connections: ConnectionView[];
  topics: string[];
}

export function WeightRules({ rules, ...choices }: Choices & { rules: WeightRule[] }) {
  return (
    <Section
      title="Weights"
      lead="Every juror weighs 1, unless a rule says otherwise for its model on the question’s topic."
      actions={choices.connections.length > 0 && (
        <DialogButton
          small
          icon="plus"
          dialog={(onClose) => <RuleDialog {...choices} onClose={onClose} />}
        >
          Add a rule
        </DialogButton>
      )}
    >
      <Reflection />
      {rules.length > 0 && (
        <Table label="Weight rules" columns={["Model", "Topic", "Weight", ""]}>
          {rules.map(({ model, topic, multiplier }) => (
            <tr key={`${topic}|${model}`}>
              <th scope="row">{model}</th>
              <td>{topicLabel(topic)}</td>
              <td>{multiplier}</td>
              <td>
                <div class="row end">
                  <ActionButton
                    small
                    variant="quiet"
                    icon="trash"
                    label={`Remove the rule for ${model} on ${topic}`}
                    act={() => learnt(api.weights.$delete({ query: { juror: model, topic } }))}
                  />
                </div>
              </td>
            </tr>
          ))}
        </Table>
      )}
    </Section>
  );
}

function RuleDialog({ connections, topics, onClose }: Choices & { onClose(): void }) {
  const [juror, setJuror] = useState(connections[0].id);
  const [topic, setTopic] = useState("");
  const [weight, setWeight] = useState<number | undefined>(1.5);
  const rule = `${juror} | ${topic} | ${weight}`;
  const add = () => learnt(api.weights.$post({ json: { rule } }));
  return (
    <FormDialog title="Add a weight rule" submit="Add" act={add} onClose={onClose}>
      <Select
        label="Juror"
        hint="The rule follows its model, whichever connection seats it."
        options={connections.map(({ id, name }) => ({ value: id, label: name }))}
        value={juror}
        onChange={setJuror}
      />
      <TextField
        label="Topic"
        hint={`${topics.join(", ")}, or one of your own.`}
        suggestions={topics}
        value={topic}
        onChange={setTopic}
        required
      />
      <NumberField
        label="Weight"
        min={LEAST_WEIGHT}
        max={MOST_WEIGHT}
        step="any"
        value={weight}
        onChange={setWeight}
        required
      />
    </FormDialog>
  );
}

export function Scoreboard({ scores }: { scores: Score[] }) {
  if (!scores.length) return null;
  return (
    <Section title="Scoreboard" lead="Right and wrong come from the outcomes that you record.">
      <Table
        label="Scoreboard"
        columns={["Model", "Topic", "Juries", "Dissents", "Right", "Wrong"]}
      >
        {scores.map(({ model, topic, juries, dissents, right, wrong }) => (
          <tr key={`${topic}|${model}`}>
            <th scope="row">{model}</th>
            {[topic, juries, dissents, right, wrong].map((value, at) => <td key={at}>{value}</td>)}
          </tr>
        ))}
      </Table>
    </Section>
  );
}
