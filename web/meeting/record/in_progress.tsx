// Replies that are still on their way.
import { type ReadonlySignal, useComputed } from "@preact/signals";
import { type Live, proseSoFar } from "../../../src/contract/live.ts";
import { answerOf, type Slot } from "../../../src/rules/core/batch.ts";
import type { Meeting } from "../../../src/rules/meeting/state.ts";
import { Markdown, Message } from "../../ui/index.ts";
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
  live: ReadonlySignal<Live>;
}

export function InProgress({ meeting, live }: Props) {
  const { step, slots } = meeting.batch!;
  const blind = slots.length > 1 || step === "ballot";
  const speeches = slots.map((slot) => (
    <Speech key={slot.seat} meeting={meeting} live={live} slot={slot} blind={blind} />
  ));
  if (!blind) return <>{speeches}</>;
  return (
    <div class="stack">
      <p class="muted small">{BLIND[step]}</p>
      <div class="sealed">{speeches}</div>
    </div>
  );
}

function stateOf(meeting: Meeting, slot: Slot, started: boolean): string {
  const voting = meeting.batch!.step === "ballot";
  if (slot.done) return !answerOf(slot) ? "Failed" : voting ? "Sealed" : "Written";
  if (meeting.status !== "running") return "To be asked";
  if (voting) return "Voting";
  return started ? "Writing" : "Thinking";
}

function Speech({ meeting, live, slot, blind }: Props & { slot: Slot; blind: boolean }) {
  const speech = useComputed(() => live.value.speech[slot.seat]).value;
  const last = slot.replies.at(-1);
  const secret = meeting.batch!.step === "ballot";
  const text = secret ? "" : slot.done ? last!.prose : proseSoFar(speech?.text ?? "");
  const working = !slot.done && meeting.status === "running";
  const setback = last?.fault && last.fault.kind !== "stopped"
    ? last.fault.message
    : slot.correction;
  return (
    <article class="entry speaking" data-member={slot.seat}>
      <Byline meeting={meeting} by={slot.seat}>
        <span class={working ? "working" : "muted small"}>{stateOf(meeting, slot, !!text)}</span>
      </Byline>
      {setback && (working || !answerOf(slot)) && (
        <p class="toned small" data-tone="warn">
          {working && "Asking again. "}
          <Message text={setback} />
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

export function RunningChecks({ meeting, live }: Props) {
  return (
    <article class="entry speaking" data-member="moot">
      <Byline meeting={meeting} by="moot">
        <span class="working">
          {meeting.candidate?.commitDue ? "Committing" : "Running the checks"}
        </span>
      </Byline>
      {Object.entries(live.value.checks).map(([command, output]) => (
        <pre
          key={command}
          class="output"
        >{[`$ ${command}`, ...output.split("\n").slice(-RECENT_LINES)].join("\n")}</pre>
      ))}
    </article>
  );
}
