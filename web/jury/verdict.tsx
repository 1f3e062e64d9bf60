import { useLocation } from "preact-iso";
import { nameOf } from "../../src/rules/core/proceeding.ts";
import { canReopen } from "../../src/rules/jury/procedure.ts";
import {
  judgeOf,
  jurorAt,
  type Jury,
  lastOpinion,
  present,
  withNames,
} from "../../src/rules/jury/state.ts";
import {
  juryVerdict,
  type Side,
  type Tally,
  unconfirmedSeats,
} from "../../src/rules/jury/tally.ts";
import { describeSplit } from "../../src/rules/jury/words.ts";
import { api, read } from "../api.ts";
import { SaveCouncil } from "../councils/save_council.tsx";
import { ResumeButton } from "../proceeding/controls.tsx";
import { Speaker } from "../proceeding/looks.tsx";
import { Cautions, VerdictFrame } from "../proceeding/verdict.tsx";
import { ActionButton, LinkButton } from "../ui/index.ts";
import { Markdown } from "../ui/markdown.tsx";
import { SecretsWithheld } from "../workspace/secrets_withheld.tsx";
import { Dial } from "./dial.tsx";
import { RaiseLimits } from "./raise_limits.tsx";
import { ReadAloud } from "./read_aloud.tsx";
import { TrackRecordNote } from "./track_record.tsx";
import { useSpeech } from "./use_speech.ts";

const LONG_VERDICT = 48;

/** Shown as soon as the tally is known, which is before the foreman speaks. */
export function JuryVerdictPanel({ jury }: { jury: Jury }) {
  const { label, exit, tally, labels } = juryVerdict(jury);
  const cautions = labels.filter((each) => each !== jury.haltReason);
  const split = tally ? describeSplit(jury, tally) : "";
  const spoken = [`${label}, ${split}.`, ...cautions, withNames(jury, jury.foreman?.text ?? "")];
  return (
    <VerdictFrame tone={exit ? "warn" : "good"}>
      <div class="jury-finding">
        <header>
          <p class="eyebrow">Verdict</p>
          <h2 dir="auto" class={label.length > LONG_VERDICT ? "long" : undefined}>{label}</h2>
          {tally && <p class="tally">{split}</p>}
        </header>
        {tally && <Dial jury={jury} tally={tally} />}
      </div>
      <SecretsWithheld of={jury} />
      <Cautions texts={cautions} remedies={jury.remedies} />
      <TrackRecordNote jury={jury} />
      {tally && <Foreman jury={jury} />}
      {tally && <Sides jury={jury} tally={tally} />}
      {jury.status === "complete" && (
        <div class="row">
          <NextSteps jury={jury} />
          {tally && <ReadAloud text={spoken.join(" ")} />}
        </div>
      )}
    </VerdictFrame>
  );
}

function Foreman({ jury }: { jury: Jury }) {
  const seat = judgeOf(jury);
  const streamed = useSpeech(jury, seat);
  const text = jury.foreman ? withNames(jury, jury.foreman.text) : streamed;
  const working = !jury.foreman && jury.status === "running";
  if (!text && !working) return null;
  return (
    <div class="stack tight" data-member={seat}>
      <div class="row">
        <h3 class="eyebrow">Foreman: {nameOf(jury, seat)}</h3>
        {working && <span class="working">Summing up</span>}
      </div>
      {text && (
        <div class="quotation">
          <Markdown text={text} />
        </div>
      )}
    </div>
  );
}

function Sides({ jury, tally: { sides, winner } }: { jury: Jury; tally: Tally }) {
  const voices = (title: string, sides: Side[]) =>
    sides.length > 0 && (
      <div class="stack tight">
        <h3 class="eyebrow">{title}</h3>
        <ul class="voices stack plain" aria-label={title}>
          {sides.flatMap(({ seats }) => seats).map((seat) => {
            const opinion = lastOpinion(jurorAt(jury, seat));
            if (!opinion) return null;
            const { position, reasons: [strongest = ""] } = opinion;
            return (
              <li key={seat} data-member={seat}>
                <Speaker proceeding={jury} by={seat} /> for <q dir="auto">{position}</q>
                <p class="muted" dir="auto">{withNames(jury, strongest)}</p>
              </li>
            );
          })}
        </ul>
      </div>
    );
  return (
    <div class="jury-sides">
      {winner && voices("Agreements", [winner])}
      {voices(winner ? "Dissents" : "The sides", sides.filter((side) => side !== winner))}
    </div>
  );
}

function retryOf(jury: Jury): string {
  if (present(jury).length < jury.jurors.length) return "Ask the absent again";
  const { code, tally } = juryVerdict(jury);
  if (code === "tie") return "Deliberate again";
  return unconfirmedSeats(tally).length ? "Ask them to confirm" : "Ask the foreman again";
}

function NextSteps({ jury }: { jury: Jury }) {
  const { route } = useLocation();
  if (jury.simulated) {
    return <LinkButton variant="primary" href="/jury">Ask a real jury</LinkButton>;
  }
  async function convene(): Promise<void> {
    const { id } = await read(api.meetings.$post({ json: { from: jury.id } }));
    route(`/meetings/${id}`);
  }
  return (
    <>
      {canReopen(jury) && <ResumeButton proceeding={jury}>{retryOf(jury)}</ResumeButton>}
      {canReopen(jury) && <RaiseLimits jury={jury} />}
      <ActionButton
        icon="arrow"
        title="Starts a meeting of these jurors on this question, which takes more calls"
        act={convene}
      >
        Take this to a full meeting
      </ActionButton>
      <SaveCouncil proceeding={jury} />
    </>
  );
}
