import "./documents.css";
import type { ComponentChildren } from "preact";
import type { DocumentFacts } from "../../src/rules/core/document.ts";
import { count, Dialog, DialogButton, Icon, inAppWords, Loaded, useLoad } from "../ui/index.ts";

type LoadPreview = () => Promise<{ text: string; more: boolean }>;

interface RowProps {
  name: string;
  detail?: ComponentChildren;
  problem?: string | null;
  warnings?: string[];
  /** Its buttons. */
  children?: ComponentChildren;
}

export function Row({ name, detail, problem, warnings = [], children }: RowProps) {
  const tone = problem ? "bad" : warnings.length ? "warn" : "neutral";
  return (
    <li class="document" data-tone={tone}>
      <Icon name={tone === "neutral" ? "file" : "alert"} />
      <div class="document-text">
        <span class="document-name">{name}</span>
        {detail && <span class="muted small figures">{detail}</span>}
        {(problem ? [`Not read. ${problem}`] : warnings).map((note) => (
          <p key={note} class="document-note small">{note}</p>
        ))}
      </div>
      <div class="document-actions">{children}</div>
    </li>
  );
}

interface DocumentProps {
  facts: DocumentFacts & { shownCharacters?: number };
  /** Absent once the text has been removed. */
  preview?: LoadPreview;
  children?: ComponentChildren;
}

export function DocumentRow({ facts, preview, children }: DocumentProps) {
  const { name, remedies, warnings, characters, shownCharacters = characters } = facts;
  const problem = facts.problem && inAppWords({ message: facts.problem, remedies });
  const part = shownCharacters < characters ? `members saw ${count(shownCharacters)} of ` : "";
  const size = `${part}${count(characters)} character${characters === 1 ? "" : "s"}`;
  return (
    <Row name={name} detail={!problem && size} problem={problem} warnings={warnings}>
      {preview && !problem && (
        <DialogButton
          small
          variant="quiet"
          label={`Preview ${name}`}
          dialog={(onClose) => <Preview name={name} load={preview} onClose={onClose} />}
        >
          Preview
        </DialogButton>
      )}
      {children}
    </Row>
  );
}

function Preview({ name, load, onClose }: { name: string; load: LoadPreview; onClose(): void }) {
  return (
    <Dialog wide title={name} onClose={onClose}>
      <Loaded of={useLoad(load)}>
        {({ text, more }) => (
          <>
            <p class="hint">
              {more ? "The start of the text" : "The text"} that Moot read from it.
            </p>
            <pre class="document-preview" role="group" aria-label="Text" tabIndex={0}>{text}</pre>
          </>
        )}
      </Loaded>
    </Dialog>
  );
}
