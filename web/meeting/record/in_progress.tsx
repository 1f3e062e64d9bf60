// Replies that are still on their way.
import { proseSoFar } from "../../../src/contract/live.ts";
import {
  answerOf,
  type Batch,
  partsDone,
  type Slot,
  slotPerSeat,
} from "../../../src/rules/core/batch.ts";
import { nextStep } from "../../../src/rules/meeting/next_step.ts";
import type { Meeting } from "../../../src/rules/meeting/state.ts";
import { useLive } from "../../proceeding/live.ts";
import { Message } from "../../ui/index.ts";
import { Markdown } from "../../ui/markdown.tsx";
import { Byline } from "./entry.tsx";
import { ActivityList } from "./footnotes.tsx";

const RECENT_TOOL_USES = 3;
const RECENT_LINES = 12;
const PREVIEW_CHARACTERS = 600;

const BLIND: Record<string, string> = {
  opening: "Written blind. The members see them together, once all are in.",
  floor: "Everyone takes this turn at once. The members see them together.",
  ballot: "Cast blind, and opened together once all are in.",
};

interface Props {
  meeting: Meeting;
  batch: Batch;
}

export function InProgress({ meeting, batch }: Props) {
  const { step, slots } = batch;
  const blind = slots.length > 1 || step === "ballot";
  const speeches = slotPerSeat(batch).map((slot) => (
    <Speech key={slot.seat} meeting={meeting} batch={batch} slot={slot} blind={blind} />
  ));
  if (!blind) return <>{speeches}</>;
  return (
    <div class="stack">
      <p class="muted small">{BLIND[step]}</p>
      <div class="stack">{speeches}</div>
    </div>
  );
}

function stateOf({ meeting, batch }: Props, slot: Slot, started: boolean): string {
  const voting = batch.step === "ballot";
  const parts = partsDone(batch, slot.seat);
  if (parts) return `Has read ${parts}`;
  if (slot.done) return !answerOf(slot) ? "Failed" : voting ? "Sealed" : "Written";
  if (meeting.status !== "running") return "To be asked";
  if (voting) return "Voting";
  return started ? "Writing" : "Thinking";
}

function Speech({ meeting, batch, slot, blind }: Props & { slot: Slot; blind: boolean }) {
  const speech = useLive((stream) => stream.speech[slot.seat]);
  const waiting = useLive((stream) => slot.seat in stream.waits);
  const last = slot.replies.at(-1);
  const secret = batch.step === "ballot";
  const text = secret ? "" : slot.done ? last?.prose : proseSoFar(speech?.text ?? "");
  const working = !slot.done && meeting.status === "running";
  const setback = last?.fault && last.fault.kind !== "stopped"
    ? last.fault.message
    : slot.correction;
  return (
    <article class="entry speaking" data-member={slot.seat}>
      <Byline meeting={meeting} by={slot.seat}>
        <span class={working ? "working" : "muted small"}>
          {waiting ? "Waiting" : stateOf({ meeting, batch }, slot, !!text)}
        </span>
      </Byline>
      {setback && !waiting && (working || !answerOf(slot)) && (
        <p class="toned small" data-tone="warn">
          {working && "Asking again. "}
          <Message text={setback} remedies={meeting.remedies} />
        </p>
      )}
      {speech?.activity.length > 0 && (
        <ActivityList activity={speech.activity.slice(-RECENT_TOOL_USES)} />
      )}
      {text && (blind
        ? (
          <div class="preview">
            <Markdown text={text.slice(-PREVIEW_CHARACTERS)} />
          </div>
        )
        : <Markdown text={text} />)}
    </article>
  );
}

export function RunningChecks({ meeting }: { meeting: Meeting }) {
  const checks = useLive((stream) => stream.checks);
  return (
    <article class="entry speaking" data-member="moot">
      <Byline meeting={meeting} by="moot">
        <span class="working">
          {meeting.candidate?.commitDue
            ? "Committing"
            : nextStep(meeting).do === "prove"
            ? "Running the proofs"
            : "Running the checks"}
        </span>
      </Byline>
      {Object.entries(checks).map(([command, output]) => (
        <pre
          key={command}
          class="output"
        >{[`$ ${command}`, ...output.split("\n").slice(-RECENT_LINES)].join("\n")}</pre>
      ))}
    </article>
  );
}
