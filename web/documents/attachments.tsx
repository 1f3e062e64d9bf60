import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { MAX_FILE_BYTES, refuseOverLimits } from "../../src/contract/document_limits.ts";
import { api, read } from "../api.ts";
import { Button, Icon, Meter, returns, useLoad } from "../ui/index.ts";
import { DocumentRow, Row } from "./document_row.tsx";
import { type AttachingDraft, type Sending, uploadName, uploadsTo } from "./uploads.ts";
import { LinkField } from "./link_field.tsx";
import { useOfferedFiles } from "./use_offered_files.ts";

const uploads = api.documents[":id"];

export function AttachmentsField({ store }: { store: AttachingDraft }) {
  const ids = store.current.value.attachments ?? [];
  const attaching = uploadsTo(store);
  const sending = attaching.sending.value;
  const underway = sending.filter(({ error }) => !error);

  const failed = sending.find(({ error }) => error);
  const obstacle = failed
    ? `${failed.name} is not attached. Remove it, or remove it and attach it again.`
    : underway.length
    ? "Wait until the attachments are read."
    : "";

  function add(files: File[]): void {
    // An oversized file gets its own error on upload, so it does not count toward the total.
    const sizes = files.map(({ size }) => size > MAX_FILE_BYTES ? 0 : size);
    try {
      refuseOverLimits([...[...ids, ...underway].map(() => 0), ...sizes]);
      files.forEach((file) => attaching.send(file));
    } catch (error) {
      files.forEach((file) => attaching.send(file, { refusal: (error as Error).message }));
    }
  }

  /** Moot kept the file without its secrets, so it is sent again. A reloaded page no longer has it. */
  function includer(id: string): (() => void) | undefined {
    const file = attaching.files.get(id);
    if (!file) return undefined;
    return () => {
      attaching.remove(id);
      attaching.send(file, { included: true });
    };
  }

  const [linking, setLinking] = useState(false);
  const dragging = useOfferedFiles(add);
  return (
    <div class="attachments stack tight" data-dragging={dragging}>
      {ids.length + sending.length > 0 && (
        <ul class="documents plain" aria-label="Attachments">
          {ids.map((id) => (
            <Uploaded
              key={id}
              id={id}
              onRemove={() => attaching.remove(id)}
              onInclude={includer(id)}
            />
          ))}
          {sending.map((each) => <SendingRow key={each.key} sending={each} />)}
        </ul>
      )}
      <Picker
        obstacle={obstacle}
        dragging={dragging}
        onFiles={add}
        onLink={() => setLinking(true)}
      />
      {linking && (
        <LinkField
          onLink={(url) => {
            attaching.send(url);
            setLinking(false);
          }}
        />
      )}
    </div>
  );
}

interface PickerProps {
  obstacle: string;
  dragging: boolean;
  onFiles(files: File[]): void;
  onLink(): void;
}

function Picker({ obstacle, dragging, onFiles, onLink }: PickerProps) {
  const input = useRef<HTMLInputElement>(null);
  // An invalid field blocks the form, which would otherwise start without the file.
  useLayoutEffect(() => input.current?.setCustomValidity(obstacle), [obstacle]);
  function picked(field: HTMLInputElement): void {
    onFiles([...field.files ?? []]);
    field.value = "";
  }
  return (
    <div class="row">
      <label class="button secondary small attachments-pick">
        <Icon name="attach" />
        Attach files
        <input ref={input} type="file" multiple onChange={(event) => picked(event.currentTarget)} />
      </label>
      <Button small icon="globe" onClick={onLink}>Attach a link</Button>
      <span class="hint">
        {dragging
          ? "Drop to attach."
          : "Or drop or paste files: images, PDF, Office, text, code or zip."}
      </span>
    </div>
  );
}

function Remove({ name, onClick }: { name: string; onClick(): void }) {
  return <Button small variant="quiet" icon="close" label={`Remove ${name}`} onClick={onClick} />;
}

function Uploaded(props: { id: string; onRemove(): void; onInclude?(): void }) {
  const { id, onRemove, onInclude } = props;
  const { data, error } = useLoad(() => read(uploads.$get({ param: { id } })), [returns.value]);
  const name = data?.name ?? uploadName(id) ?? "Attachment";
  const remove = <Remove name={name} onClick={onRemove} />;
  if (!data) return <Row name={name} problem={error?.message}>{remove}</Row>;
  const preview = () => read(uploads.preview.$get({ param: { id } }));
  const image = (at: number) => read(uploads.images[":at"].$get({ param: { id, at: `${at}` } }));
  const withheld = data.markedLines || data.remedies?.some(({ name }) => name === "include");
  return (
    <DocumentRow facts={data} preview={preview} image={image}>
      {withheld && onInclude && !data.included && (
        <Button small variant="quiet" label={`Include secrets of ${name}`} onClick={onInclude}>
          Include
        </Button>
      )}
      {remove}
    </DocumentRow>
  );
}

function SendingRow({ sending: { name, sent, error, cancel } }: { sending: Sending }) {
  const progress = sent < 1
    ? <Meter label={`Sending ${name}`} value={sent} max={1} tone="accent" />
    : "Reading…";
  return (
    <Row name={name} detail={!error && progress} problem={error}>
      <Remove name={name} onClick={cancel} />
    </Row>
  );
}
