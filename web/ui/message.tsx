/** The server names a setting by its flag. Here it goes by its field. */
const FIELDS: Record<string, string> = {
  "--acknowledge-full-access": "the checkbox under Level",
  "--call-limit": "call limit",
  "--cost-limit": "cost limit",
  "--cycles": "cycles",
  "--drafter": "drafter",
  "--excuse": "Excuse",
  "--implement-limit": "implementer's time",
  "--include": "Include",
  "--level": "the level",
  "--max-output": "the output tokens",
  "--note": "note",
  "--replace": "Replace",
  "--revisions": "revisions",
  "--time-limit": "time limit",
  "--turn-limit": "turn time",
};

/** A sentence from the server, with its `commands` set as code. */
export function Message({ text }: { text: string }) {
  const parts = text.split(/`([^`]+)`/).map((part, index) =>
    index % 2
      ? <code key={index}>{part}</code>
      : part.replace(/--[a-z-]+/g, (flag) => FIELDS[flag] ?? flag)
  );
  return <>{parts}</>;
}
