import { signal } from "@preact/signals";
import { type Advice, advice, adviceOf } from "../../src/rules/core/refusal.ts";
import { Button, type ButtonLook } from "./button.tsx";
import { Message } from "./message.tsx";

const shown = signal<Advice & { tone: "good" | "bad" } | null>(null);
const announcement = signal("");
let timer: ReturnType<typeof setTimeout>;

export function toast(said: string | Advice, tone: "good" | "bad" = "good"): void {
  shown.value = { ...advice`${said}`, tone };
  clearTimeout(timer);
  timer = setTimeout(() => shown.value = null, tone === "bad" ? 10_000 : 3_000);
}

export async function toastingFailure(act: () => unknown): Promise<void> {
  try {
    await act();
  } catch (error) {
    toast(adviceOf(error), "bad");
  }
}

/** Tells screen readers, and nobody else. */
export function announce(message: string): void {
  announcement.value = message;
}

export function LiveRegions() {
  return (
    <>
      <div class="toasts" aria-live="polite">
        {shown.value && (
          <p data-tone={shown.value.tone}>
            <Message text={shown.value.message} remedies={shown.value.remedies} />
          </p>
        )}
      </div>
      <p id="announcer" class="visually-hidden" aria-live="polite">{announcement}</p>
    </>
  );
}

/** For a page served over plain HTTP, which has no clipboard API. */
function copyBySelecting(text: string): void {
  const focused = document.activeElement as HTMLElement | null;
  const field = Object.assign(document.createElement("textarea"), { value: text, readOnly: true });
  field.className = "visually-hidden";
  // Nothing outside an open dialog can be selected.
  (focused?.closest("dialog") ?? document.body).append(field);
  field.select();
  const copied = document.execCommand("copy");
  field.remove();
  focused?.focus();
  if (!copied) throw new Error("Not copied.");
}

export async function copy(text: string): Promise<void> {
  try {
    await (isSecureContext ? navigator.clipboard.writeText(text) : copyBySelecting(text));
    toast("Copied");
  } catch {
    toast("The browser refused to copy. Select the text and copy it yourself.", "bad");
  }
}

export function CopyButton({ text, ...look }: ButtonLook & { text: string }) {
  return <Button icon="copy" {...look} onClick={() => copy(text)} />;
}

/** A line to run in a terminal. */
export function CommandLine({ children }: { children: string }) {
  return (
    <div class="command">
      <code>{children}</code>
      <CopyButton text={children} variant="quiet" small label={`Copy ${children}`} />
    </div>
  );
}
