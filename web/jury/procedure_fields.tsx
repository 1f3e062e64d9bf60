import type { ConnectionView } from "../../src/contract/connection.ts";
import type { JuryDraft } from "../../src/contract/jury_requests.ts";
import type { JuryPreview } from "../../src/contract/previews.ts";
import { Disclosure, TextArea, TextField } from "../ui/index.ts";
import { juryDraft, requestOf } from "./draft.ts";
import { PanelFields } from "./panel_fields.tsx";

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
        <PanelFields
          judge={judge}
          debate={debate}
          via={via}
          connections={connections}
          onChange={update}
        />
        <TextField
          label="Topic"
          hint="Decides which weight rules apply. Left empty, it is guessed."
          placeholder={preview?.topic}
          suggestions={topics}
          value={draft.topic ?? ""}
          onChange={(topic) => update({ topic })}
        />
        <TextArea
          label="Weights for this question alone"
          hint="One on each line: juror | multiplier."
          rows={1}
          placeholder={`${preview?.jurors[0].name ?? "claude"} | 1.5`}
          value={draft.weights?.join("\n") ?? ""}
          onChange={(text) => update({ weights: text.split("\n") })}
        />
      </Disclosure>
    </>
  );
}
