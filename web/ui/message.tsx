import {
  type Advice,
  type Remedy,
  type RequestField,
  reworded,
} from "../../src/rules/core/refusal.ts";
import { SETTINGS } from "../../src/rules/core/setting_table.ts";
import { LinkButton } from "./button.tsx";

const FIELDS: Record<RequestField | "shell" | "contextTokens", string> = {
  path: "Folder",
  base: "Base",
  include: "Include",
  exclude: "Exclude",
  skip: "Skip",
  read: "Read",
  staged: "Staged",
  commit: "Commit",
  range: "Range",
  pr: "Pull request",
  files: "Files",
  acknowledgeFullAccess: "I accept that for this meeting",
  note: "Note",
  replace: "Replace",
  excuse: "Excuse",
  topic: "Topic",
  fresh: "Start anew",
  shell: "No shell",
  contextTokens: "Context size in tokens",
};

const LABELS: Record<string, string> = {
  ...Object.fromEntries(Object.entries(SETTINGS).map(([name, { label }]) => [name, label])),
  ...FIELDS,
};

/** What this app has in place of a command. */
const CONTROLS: Record<string, string> = {
  "connections test": "its Test button",
  "councils save": "“Save as a council”",
  "doctor": "the check-up under Connections",
  "hermes setup": "“Set up Hermes” in Settings",
  "list": "the sidebar",
  "models": "The list under its Model field",
  "security": "its field on the Security page",
};

/** A remedy for a connection has no words here, as it has a button. */
function ownWords({ action, name = "" }: Remedy): string | undefined {
  if (action === "set") return LABELS[name] && `“${LABELS[name]}”`;
  return action === "run" ? CONTROLS[name] : "";
}

export const inAppWords = (said: Advice): string => reworded(said, ownWords);

function RemedyButton({ action, name }: Remedy) {
  const label = action === "add-connection" ? "Add a connection" : "Edit the connection";
  return <LinkButton small href={`/connections${name ? `?edit=${name}` : ""}`}>{label}</LinkButton>;
}

/** A message from the server, with its remedies as this app offers them and `commands` as code. */
export function Message({ text, remedies = [] }: { text: string; remedies?: Remedy[] }) {
  const parts = inAppWords({ message: text, remedies }).split(/`([^`]+)`/)
    .map((part, index) => index % 2 ? <code key={index}>{part}</code> : part);
  // The Connections page already has these buttons.
  const button = location.pathname !== "/connections" &&
    remedies.find((remedy) => ownWords(remedy) === "" && text.includes(remedy.words));
  return button
    ? (
      <>
        {parts} <RemedyButton {...button} />
      </>
    )
    : <>{parts}</>;
}
