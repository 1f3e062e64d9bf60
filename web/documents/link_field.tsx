import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { Button } from "../ui/index.ts";

/** Not a form of its own, as it stands within one. */
export function LinkField({ onLink }: { onLink(url: string): void }) {
  const [url, setUrl] = useState("");
  const input = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => input.current?.focus(), []);
  // An invalid field blocks the form, which would otherwise start without the page.
  useLayoutEffect(
    () => input.current?.setCustomValidity(url.trim() && "Fetch this address, or clear it."),
    [url],
  );
  function attach(): void {
    const typed = url.trim();
    if (typed) onLink(typed.includes("://") ? typed : `https://${typed}`);
  }
  return (
    <div class="attachments-link">
      <input
        ref={input}
        class="input"
        inputMode="url"
        aria-label="Address of a page or document"
        placeholder="https://"
        value={url}
        onInput={(event) => setUrl(event.currentTarget.value)}
        onKeyDown={(event) => {
          if (event.key !== "Enter") return;
          event.preventDefault();
          event.stopPropagation();
          attach();
        }}
      />
      <Button onClick={attach}>Fetch</Button>
    </div>
  );
}
