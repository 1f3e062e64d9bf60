import type { ConnectionView } from "../../src/contract/connection.ts";
import type { JuryDraft } from "../../src/contract/jury_requests.ts";
import type { JuryPreview } from "../../src/contract/previews.ts";
import { Checkbox, Disclosure, Select, TextArea, TextField } from "../ui/index.ts";
import { juryDraft, requestOf } from "./draft.ts";

interface Props {
  draft: JuryDraft;
  preview?: JuryPreview;
  connections: ConnectionView[];
  topics: string[];
}

export function JuryFields({ draft, preview, connections, topics }: Props) {
  const { update } = juryDraft;
  const {
    judge = preview?.judge?.connectionId,
    debate = preview?.debate ?? true,
    via = preview?.via,
  } = draft;
  const summary = [
    preview && `topic ${preview.topic}`,
    debate ? "round two if split" : "one round",
    via && "through Hermes",
  ];
  return (
    <>
      <Disclosure
        summary="Options"
        detail={requestOf(draft).options?.join(" · ") || "jurors answer in their own words"}
      >
        <TextArea
          label="Options, one on each line"
          hint="Jurors must choose among them, so no judge has to group their answers."
          rows={2}
          value={draft.options?.join("\n") ?? ""}
          onChange={(text) => update({ options: text.split("\n") })}
        />
      </Disclosure>
      <Disclosure summary="Procedure" detail={summary.filter(Boolean).join(", ")}>
        <div class="columns">
          <Select
            label="Judge"
            hint="Groups the positions and sums up. It cannot alter the count."
            options={[
              { value: "", label: "The first juror" },
              ...connections.map(({ id, name }) => ({ value: id, label: name })),
            ]}
            value={judge ?? ""}
            onChange={(judge) => update({ judge: judge || null })}
          />
          <TextField
            label="Topic"
            hint="Decides which weight rules apply. Left empty, it is guessed."
            placeholder={preview?.topic}
            suggestions={topics}
            value={draft.topic ?? ""}
            onChange={(topic) => update({ topic })}
          />
        </div>
        <TextArea
          label="Weights for this question alone"
          hint="One on each line: juror | multiplier."
          rows={1}
          placeholder={`${preview?.jurors[0].name ?? "claude"} | 1.5`}
          value={draft.weights?.join("\n") ?? ""}
          onChange={(text) => update({ weights: text.split("\n") })}
        />
        <Checkbox
          label="Round two"
          hint="If they split, each reads the others, then holds or changes."
          checked={debate}
          onChange={(debate) => update({ debate })}
        />
        <Checkbox
          label="Through Hermes"
          hint="Routes the API connections through Hermes Agent, which must be installed."
          checked={!!via}
          onChange={(routed) => update({ via: routed ? "hermes" : null })}
        />
      </Disclosure>
    </>
  );
}
