import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { Button, plural } from "../ui/index.ts";

const AT_ONCE = 200;

interface Props<Item> {
  items: Item[];
  noun: string;
  /** Draws an item even if it lies past the start. */
  always?(item: Item): boolean;
  /** Gives an `li`. */
  children(item: Item): ComponentChildren;
}

/** Lists the start of a long list, and more on request. */
export function FirstOf<Item>({ items, noun, always, children }: Props<Item>) {
  const [asked, setAsked] = useState(AT_ONCE);
  const shown = items.filter((item, index) => index < asked || always?.(item));
  return (
    <>
      <ul class="plain stack tight">{shown.map(children)}</ul>
      {shown.length < items.length && (
        <Button small onClick={() => setAsked(asked + AT_ONCE)}>
          Show more ({plural(items.length - shown.length, noun)} to go)
        </Button>
      )}
    </>
  );
}
