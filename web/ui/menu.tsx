import { useId, useRef } from "preact/hooks";
import { Button, type ButtonLook } from "./button.tsx";
import { Icon, type IconName } from "./icon.tsx";
import { toastingFailure } from "./toast.tsx";

export interface MenuItem {
  label: string;
  icon?: IconName;
  danger?: boolean;
  disabled?: boolean;
  /** A failure is shown as a toast. */
  onSelect(): unknown;
}

const MARGIN = 8;

/** A button that opens a list of actions. Items that are `false` are left out. */
export function Menu({ items, ...look }: ButtonLook & { items: (MenuItem | false)[] }) {
  const id = useId();
  const menu = useRef<HTMLDivElement>(null);

  function open(event: MouseEvent): void {
    const list = menu.current;
    event.preventDefault();
    if (!list?.togglePopover()) return;
    const button = (event.currentTarget as HTMLElement).getBoundingClientRect();
    const fitsBelow = button.bottom + list.offsetHeight + MARGIN < innerHeight;
    list.style.top = `${fitsBelow ? button.bottom + 4 : button.top - list.offsetHeight - 4}px`;
    list.style.left = `${Math.max(MARGIN, button.right - list.offsetWidth)}px`;
    list.querySelector<HTMLElement>(":enabled")?.focus();
  }

  function moveFocus(event: KeyboardEvent): void {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!step) return;
    event.preventDefault();
    const choices = [...menu.current?.querySelectorAll<HTMLElement>(":enabled") ?? []];
    choices.at((choices.indexOf(event.target as HTMLElement) + step) % choices.length)?.focus();
  }

  function select(item: MenuItem): void {
    menu.current?.hidePopover();
    toastingFailure(item.onSelect);
  }

  return (
    <>
      <Button {...look} aria-haspopup="menu" popovertarget={id} onClick={open} />
      <div ref={menu} id={id} class="menu" role="menu" popover="auto" onKeyDown={moveFocus}>
        {items.map((item) =>
          item && (
            <button
              key={item.label}
              type="button"
              role="menuitem"
              data-tone={item.danger ? "bad" : undefined}
              disabled={item.disabled}
              onClick={() => select(item)}
            >
              {item.icon && <Icon name={item.icon} />}
              {item.label}
            </button>
          )
        )}
      </div>
    </>
  );
}
