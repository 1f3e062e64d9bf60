// What a council may say about how it sits as a jury.
import type { ConnectionView } from "../../src/contract/connection.ts";
import type { JuryDraft } from "../../src/contract/jury_requests.ts";
import { Checkbox, Select } from "../ui/index.ts";

type PanelChoices = Pick<JuryDraft, "judge" | "debate" | "via">;

interface Props extends PanelChoices {
  connections: ConnectionView[];
  onChange(patch: PanelChoices): void;
}

export function PanelFields({ judge, debate = true, via, connections, onChange }: Props) {
  const judges = connections.map(({ id, name }) => ({ value: id, label: name }));
  if (judge && !connections.some(({ id }) => id === judge)) {
    judges.push({ value: judge, label: "A removed connection" });
  }
  return (
    <>
      <Select
        label="Judge"
        hint="Groups the positions and sums up. It cannot alter the count."
        options={[{ value: "", label: "The first juror" }, ...judges]}
        value={judge ?? ""}
        onChange={(judge) => onChange({ judge: judge || null })}
      />
      <Checkbox
        label="Round two"
        hint="If they split, each reads the others, then holds or changes."
        checked={debate}
        onChange={(debate) => onChange({ debate })}
      />
      <Checkbox
        label="Through Hermes"
        hint="Routes the API connections through Hermes Agent, which must be installed."
        checked={!!via}
        onChange={(routed) => onChange({ via: routed ? "hermes" : null })}
      />
    </>
  );
}
