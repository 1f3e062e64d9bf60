import "./documents.css";
import type { ComponentChildren } from "preact";
import { describeContent } from "../../src/contract/document_words.ts";
import type { DocumentFacts } from "../../src/rules/core/document.ts";
import {
  count,
  dateTime,
  Dialog,
  DialogButton,
  Icon,
  inAppWords,
  Loaded,
  useLoad,
} from "../ui/index.ts";
import { type LoadImage, Picture } from "./pictures.tsx";

type LoadPreview = () => Promise<{ text: string; more: boolean }>;

interface RowProps {
  name: string;
  detail?: ComponentChildren;
  problem?: string | null;
  warnings?: string[];
  /** Takes the place of the icon. */
  thumbnail?: ComponentChildren;
  /** Its buttons. */
  children?: ComponentChildren;
}

export function Row({ name, detail, problem, warnings = [], thumbnail, children }: RowProps) {
  const tone = problem ? "bad" : warnings.length ? "warn" : "neutral";
  return (
    <li class="document" data-tone={tone}>
      {thumbnail || <Icon name={tone === "neutral" ? "file" : "alert"} />}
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
  image: LoadImage;
  children?: ComponentChildren;
}

export function DocumentRow({ facts, preview, image, children }: DocumentProps) {
  const { name, remedies, warnings, characters, shownCharacters = characters } = facts;
  const problem = facts.problem && inAppWords({ message: facts.problem, remedies });
  const part = shownCharacters < characters ? `members saw ${count(shownCharacters)} of ` : "";
  const size = `${part}${count(characters)} character${characters === 1 ? "" : "s"}`;
  const origin = facts.source
    ? `, from ${facts.source.url}, ${dateTime(Date.parse(facts.source.fetchedAt))}`
    : "";
  const [first] = facts.images ?? [];
  const thumbnail = first && preview && (
    <span class="document-thumbnail">
      <Picture load={image} at={0} image={first} alt="" />
    </span>
  );
  return (
    <Row
      name={name}
      detail={!problem && describeContent(facts, size) + origin}
      problem={problem}
      warnings={warnings}
      thumbnail={thumbnail}
    >
      {preview && !problem && (
        <DialogButton
          small
          variant="quiet"
          label={`Preview ${name}`}
          dialog={(onClose) => (
            <Preview facts={facts} load={preview} image={image} onClose={onClose} />
          )}
        >
          Preview
        </DialogButton>
      )}
      {children}
    </Row>
  );
}

interface PreviewProps {
  facts: DocumentFacts;
  load: LoadPreview;
  image: LoadImage;
  onClose(): void;
}

function Preview({ facts: { name, images = [], imageOnly }, load, image, onClose }: PreviewProps) {
  return (
    <Dialog wide title={name} onClose={onClose}>
      {images.length > 0 && (
        <>
          <p class="hint">As members get it. Secrets in a picture are not detected.</p>
          <div
            class="document-preview document-pictures"
            role="group"
            aria-label="Pictures"
            tabIndex={0}
          >
            {images.map((each, at) => (
              <Picture
                key={at}
                load={image}
                at={at}
                image={each}
                alt={each.page ? `Page ${each.page}` : name}
              />
            ))}
          </div>
        </>
      )}
      <Loaded of={useLoad(load)}>
        {({ text, more }) =>
          (!imageOnly || images[0].page) && (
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
