import { signal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useEffect, useId, useLayoutEffect, useRef, useState } from "preact/hooks";
import { Button, type ButtonLook } from "./button.tsx";
import { Form } from "./fields.tsx";
import { useAction } from "./hooks.ts";
import { ErrorNotice } from "./states.tsx";
import { holdPage } from "./window.ts";

interface DialogProps {
  title: string;
  wide?: boolean;
  onClose(): void;
  children: ComponentChildren;
}

const UNKEPT_TEXT = "form :is(input, textarea).input:not([data-kept], [type=file])";

/** Modal for as long as it is mounted. Escape and a reload ask first, if they would lose typed text. */
export function Dialog({ title, wide, onClose, children }: DialogProps) {
  const dialog = useRef<HTMLDialogElement>(null);
  const titleId = useId();
  useLayoutEffect(() => {
    const opener = document.activeElement as HTMLElement | null;
    dialog.current?.showModal();
    return () => void setTimeout(() => opener?.focus({ preventScroll: true }));
  }, []);
  const [typed, setTyped] = useState(false);
  useEffect(() => typed ? holdPage() : undefined, [typed]);
  async function askFirst(event: Event): Promise<void> {
    // A file field sends `cancel` too, when its chooser is closed.
    if (!typed || event.target !== dialog.current) return;
    event.preventDefault();
    if (await confirm({ title: "Discard what you typed?", action: "Discard" })) onClose();
  }
  return (
    <dialog
      ref={dialog}
      class={wide ? "dialog wide" : "dialog"}
      aria-labelledby={titleId}
      onClose={onClose}
      onCancel={askFirst}
      onInput={({ target }) => (target as Element).matches(UNKEPT_TEXT) && setTyped(true)}
    >
      <div class="stack">
        <h2 id={titleId}>{title}</h2>
        {children}
      </div>
      <Button variant="quiet" icon="close" label="Close" onClick={onClose} />
    </dialog>
  );
}

/** A button, and the dialog that it opens. */
export function DialogButton(
  { dialog, ...look }: ButtonLook & { dialog(onClose: () => void): ComponentChildren },
) {
  const [open, setOpen] = useState(false);
  return (
    <>
      <Button {...look} onClick={() => setOpen(true)} />
      {open && dialog(() => setOpen(false))}
    </>
  );
}

/** A dialog that is one form. It closes once `act` has succeeded, unless that gives false. */
export function FormDialog(props: DialogProps & { submit: string; act(): Promise<unknown> }) {
  const { submit, act, children, ...dialog } = props;
  const action = useAction(async () => {
    if (await act() !== false) dialog.onClose();
  });
  return (
    <Dialog {...dialog}>
      <Form onSubmit={action.run}>
        {children}
        <ErrorNotice error={action.error} />
        <div class="row end">
          <Button onClick={dialog.onClose}>Cancel</Button>
          <Button type="submit" variant="primary" busy={action.busy}>{submit}</Button>
        </div>
      </Form>
    </Dialog>
  );
}

interface Question {
  title: string;
  body?: ComponentChildren;
  /** The agreeing button's text: a verb, such as "Delete". */
  action: string;
  danger?: boolean;
}

const asked = signal<Question & { resolve(agreed: boolean): void } | null>(null);

export function confirm(question: Question): Promise<boolean> {
  return new Promise((resolve) => asked.value = { ...question, resolve });
}

export function Confirmation() {
  if (!asked.value) return null;
  const { title, body, action, danger, resolve } = asked.value;
  const answer = (agreed: boolean) => () => {
    asked.value = null;
    resolve(agreed);
  };
  return (
    <Dialog key={title} title={title} onClose={answer(false)}>
      {body && <div class="stack tight">{body}</div>}
      <div class="row end">
        <Button onClick={answer(false)}>Cancel</Button>
        <Button variant={danger ? "danger" : "primary"} onClick={answer(true)}>{action}</Button>
      </div>
    </Dialog>
  );
}
