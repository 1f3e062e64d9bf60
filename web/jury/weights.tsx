import { useState } from "preact/hooks";
import type { ConnectionView } from "../../src/contract/connection.ts";
import { LEAST_WEIGHT, MOST_WEIGHT } from "../../src/rules/jury/fitting.ts";
import { topicLabel } from "../../src/rules/jury/topics.ts";
import type { Score, WeightRule } from "../../src/rules/jury/weights.ts";
import { api, read } from "../api.ts";
import {
  ActionButton,
  Badge,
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

interface RulesProps extends Choices {
  rules: WeightRule[];
  /** The models that no connection has. */
  unused: string[];
}

export function WeightRules({ rules, unused, ...choices }: RulesProps) {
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
              <th scope="row">
                {model} {unused.includes(model) && <Badge tone="warn">No connection</Badge>}
              </th>
              <td>{topicLabel(topic)}</td>
              <td>{multiplier}</td>
              <td>
                <div class="row end">
                  <DialogButton
                    small
                    variant="quiet"
                    icon="edit"
                    label={`Edit the rule for ${model} on ${topic}`}
                    dialog={(onClose) => (
                      <RuleDialog
                        {...choices}
                        old={{ model, topic, multiplier }}
                        onClose={onClose}
                      />
                    )}
                  />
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

interface DialogProps extends Choices {
  /** The rule to change. */
  old?: Omit<WeightRule, "at">;
  onClose(): void;
}

function RuleDialog({ connections, topics, old, onClose }: DialogProps) {
  const jurors = [
    ...old ? [{ value: old.model, label: old.model }] : [],
    ...connections.map(({ id, name }) => ({ value: id, label: name })),
  ];
  const [juror, setJuror] = useState(jurors[0].value);
  const [topic, setTopic] = useState(old?.topic ?? "");
  const [weight, setWeight] = useState<number | undefined>(old?.multiplier ?? 1.5);
  async function save(): Promise<void> {
    const rule = await read(
      api.weights.$post({ json: { rule: `${juror} | ${topic} | ${weight}` } }),
    );
    if (!old || old.model === rule.model && old.topic === rule.topic) return;
    await read(api.weights.$delete({ query: { juror: old.model, topic: old.topic } }));
  }
  return (
    <FormDialog
      title={old ? "Edit the weight rule" : "Add a weight rule"}
      submit={old ? "Save" : "Add"}
      act={() => learnt(save())}
      onClose={onClose}
    >
      <Select
        label="Juror"
        hint="The rule follows its model, whichever connection seats it."
        options={jurors}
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
