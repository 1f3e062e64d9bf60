import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { Button, plural } from "../ui/index.ts";

const AT_ONCE = 200;

interface Props<Item> {
  items: Item[];
  noun: string;
  /** How many must be drawn, however many that is. */
  atLeast?: number;
  children(item: Item): ComponentChildren;
}

/** Draws the start of a long list, and more on request. */
export function FirstOf<Item>({ items, noun, atLeast = 0, children }: Props<Item>) {
  const [asked, setAsked] = useState(AT_ONCE);
  const shown = Math.max(asked, atLeast);
  return (
    <>
      {items.slice(0, shown).map(children)}
      {items.length > shown && (
        <Button small onClick={() => setAsked(shown + AT_ONCE)}>
          Show more ({plural(items.length - shown, noun)} to go)
        </Button>
      )}
    </>
  );
}
