// Links into the transcript, and the entry and passage that the last one pointed at.
import { signal, useComputed } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useLocation } from "preact-iso";
import { useEffect } from "preact/hooks";
import { locateQuote } from "../../src/rules/core/quotes.ts";

interface Spot {
  entry: string;
  quote?: string;
}

const spotlight = signal<Spot | null>(null);

export function pointAt(spot: Spot): void {
  spotlight.value = spot;
  requestAnimationFrame(() => {
    const entry = document.getElementById(spot.entry);
    const passage = entry?.querySelector("mark");
    entry?.focus({ preventScroll: true });
    (passage ?? entry)?.scrollIntoView({ block: passage ? "center" : "start" });
  });
}

/** The spot, if it lies in this entry. Other entries are not drawn again when it moves. */
export function useSpotOn(entry: string): Spot | null {
  return useComputed(() => spotlight.value?.entry === entry ? spotlight.value : null).value;
}

/** Goes to the entry that the address names. The browser's Back button returns from it. */
export function useAddressedEntry(): void {
  const named = () => location.hash.slice(1);
  useEffect(() => {
    if (named()) pointAt({ entry: named() });
    const follow = () => {
      if (spotlight.value?.entry !== named()) spotlight.value = { entry: named() };
    };
    addEventListener("hashchange", follow);
    return () => {
      removeEventListener("hashchange", follow);
      spotlight.value = null;
    };
  }, [useLocation().url]);
}

export function EntryLink(props: Spot & { class?: string; children?: ComponentChildren }) {
  const { entry, quote, children = entry } = props;
  return (
    <a href={`#${entry}`} class={props.class} onClick={() => pointAt({ entry, quote })}>
      {children}
    </a>
  );
}

/** Plain text, with the quote marked if the text contains it. */
export function Quotable({ text, quote }: { text: string; quote?: string }) {
  const [span] = quote ? locateQuote(text, quote) : [];
  if (!span) return <>{text}</>;
  return (
    <>
      {text.slice(0, span.start)}
      <mark>{text.slice(span.start, span.end)}</mark>
      {text.slice(span.end)}
    </>
  );
}
