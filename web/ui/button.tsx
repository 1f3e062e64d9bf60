import type { ComponentChildren, ComponentProps } from "preact";
import { Icon, type IconName } from "./icon.tsx";

export interface ButtonLook {
  variant?: "primary" | "secondary" | "quiet" | "danger";
  small?: boolean;
  icon?: IconName;
  /** The name of a button that shows only its icon. */
  label?: string;
  children?: ComponentChildren;
}

type ButtonProps = ButtonLook & { busy?: boolean } & ComponentProps<"button">;

function classOf({ variant = "secondary", small, children }: ButtonLook): string {
  return `button ${variant}${small ? " small" : ""}${children ? "" : " square"}`;
}

const ignore = (event: Event) => event.preventDefault();

/** A busy button ignores presses but is not `disabled`, which would take the focus from it. */
export function Button({ variant, small, icon, label, busy, children, ...rest }: ButtonProps) {
  return (
    <button
      type="button"
      class={classOf({ variant, small, children })}
      aria-label={label}
      title={label}
      aria-disabled={busy || undefined}
      {...rest}
      onClick={busy ? ignore : rest.onClick}
    >
      {busy ? <span class="spinner" /> : icon && <Icon name={icon} />}
      {children}
    </button>
  );
}

export function LinkButton(props: ButtonLook & { href: string }) {
  const { href, label, icon, children } = props;
  return (
    <a class={classOf(props)} href={href} aria-label={label}>
      {icon && <Icon name={icon} />}
      {children}
    </a>
  );
}
