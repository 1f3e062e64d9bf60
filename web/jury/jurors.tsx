import { answerOf, faultOf, type Slot } from "../../src/rules/core/batch.ts";
import { seatOf } from "../../src/rules/core/proceeding.ts";
import type { JuryMove, Opinion } from "../../src/rules/jury/events.ts";
import { changedMind } from "../../src/rules/jury/grouping.ts";
import { type Juror, type Jury, lastOpinion, withNames } from "../../src/rules/jury/state.ts";
import { finalTally, type Tally, unconfirmedSeats } from "../../src/rules/jury/tally.ts";
import { sameWording } from "../../src/rules/jury/wording.ts";
import { Speaker } from "../proceeding/looks.tsx";
import { Badge, Disclosure, Message } from "../ui/index.ts";
import { useSpeech } from "./use_speech.ts";

const STREAMED_CHARACTERS = 400;

const UNDERWAY: Record<string, string> = {
  juror: "They answer blind: none sees another’s words.",
  group: "The judge is sorting the positions by meaning.",
  rebuttal: "Round two: each has read the others, and holds or changes.",
};

export function Jurors({ jury }: { jury: Jury }) {
  const tally = finalTally(jury);
  return (
    <section class="stack" aria-labelledby="jurors">
      <div class="row spread">
        <h2 id="jurors">Jurors</h2>
        {jury.status === "running" && <p class="muted">{UNDERWAY[jury.batch?.step ?? ""]}</p>}
      </div>
      <div class="jurors">
        {jury.jurors.map((juror) => (
          <Card key={juror.seat} jury={jury} juror={juror} tally={tally} />
        ))}
      </div>
    </section>
  );
}

/** The juror with its reply from the open batch, which the other jurors cannot see yet. */
function asHeard(juror: Juror, slot?: Slot<JuryMove>): Juror {
  if (!slot) return juror;
  if (!slot.done) return { ...juror, error: null };
  const move = answerOf(slot)?.move as Opinion | undefined;
  if (!move) return { ...juror, error: faultOf(slot).message };
  return { ...juror, [move.step === "juror" ? "first" : "second"]: move, error: null };
}

interface Standing {
  jury: Jury;
  juror: Juror;
  tally: Tally | null;
}

function Card({ jury, juror: recorded, tally }: Standing) {
  const { seat, weight } = recorded;
  const { name, model, perspective, type } = seatOf(jury, seat);
  const polled = jury.batch?.step === "juror" || jury.batch?.step === "rebuttal";
  const slot = polled ? jury.batch?.slots.find((slot) => slot.seat === seat) : undefined;
  const juror = asHeard(recorded, slot);
  const { first, second, error } = juror;
  const opinion = lastOpinion(juror);
  const working = jury.status === "running" && !!slot && !slot.done;
  const facts = [model !== name && model, perspective, type === "hermes" && "through Hermes"];
  return (
    <article class="juror" data-member={seat} aria-label={name}>
      <header>
        <Speaker proceeding={jury} by={seat} />
        <Badge tone={weight === 1 ? "neutral" : "accent"}>Weight {weight}</Badge>
        <p class="hint">{facts.filter(Boolean).join(" · ")}</p>
      </header>
      {opinion && <p class="juror-position" dir="auto">{opinion.position}</p>}
      <Marks jury={jury} juror={juror} tally={tally} />
      {error && (
        <p class="toned small" data-tone="warn">
          {first && "Round two failed, so it keeps this position. "}
          <Message text={error} remedies={jury.remedies} />
        </p>
      )}
      {second?.rebuttal && <blockquote dir="auto">{withNames(jury, second.rebuttal)}</blockquote>}
      {opinion && <Reasons jury={jury} opinion={opinion} />}
      {working && <Speech jury={jury} seat={seat} again={slot.replies.length > 0} />}
      {!opinion && !error && !working && <p class="muted">To be asked</p>}
      {first && second && (
        <Disclosure summary="Blind answer" detail={first.position}>
          <Reasons jury={jury} opinion={first} />
        </Disclosure>
      )}
    </article>
  );
}

function Marks({ jury, juror, tally }: Standing) {
  const { seat, first, second, error } = juror;
  // Until the new wordings are grouped, it is not known who has moved.
  const changed = tally && changedMind(jury, juror);
  const reworded = first && second && !sameWording(first.position, second.position);
  return (
    <div class="row">
      {!first && error && <Badge tone="warn" icon="alert">Absent</Badge>}
      {first && tally?.winner && !tally.winner.seats.includes(seat) && (
        <Badge tone="bad">Dissents</Badge>
      )}
      {changed && <Badge tone="accent" icon="refresh">Changed its mind</Badge>}
      {tally && second && !changed && <Badge>Held</Badge>}
      {unconfirmedSeats(tally).includes(seat) && <Badge tone="warn">Grouping unconfirmed</Badge>}
      {reworded && (
        <span class="muted small">
          from <q dir="auto">{first.position}</q>
        </span>
      )}
    </div>
  );
}

function Reasons({ jury, opinion }: { jury: Jury; opinion: Opinion }) {
  return (
    <ul class="juror-reasons">
      {opinion.reasons.map((reason, at) => <li key={at} dir="auto">{withNames(jury, reason)}</li>)}
    </ul>
  );
}

function Speech({ jury, seat, again }: { jury: Jury; seat: string; again: boolean }) {
  const text = useSpeech(jury, seat);
  return (
    <>
      <span class="working">{text ? "Writing" : again ? "Asking again" : "Thinking"}</span>
      {text && <p class="muted" dir="auto">{text.slice(-STREAMED_CHARACTERS)}</p>}
    </>
  );
}
