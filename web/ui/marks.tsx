import type { ComponentChildren } from "preact";
import { Icon, type IconName } from "./icon.tsx";

export type Tone = "neutral" | "accent" | "good" | "warn" | "bad";

interface BadgeProps {
  tone?: Tone;
  icon?: IconName;
  title?: string;
  children: ComponentChildren;
}

export function Badge({ tone = "neutral", icon, title, children }: BadgeProps) {
  return (
    <span class="badge" data-tone={tone} title={title}>
      {icon && <Icon name={icon} />}
      {children}
    </span>
  );
}

/** A filter or choice that is on or off. */
export function Chip(props: { pressed: boolean; onClick(): void; children: ComponentChildren }) {
  return (
    <button type="button" class="chip" aria-pressed={props.pressed} onClick={props.onClick}>
      {props.children}
    </button>
  );
}

/** A seat's letter in its colour, with the member's name if one is given. */
export function MemberMark({ seat, name }: { seat: string; name?: string }) {
  return (
    <span class="member" data-member={seat}>
      <span class="member-letter" aria-hidden={name ? true : undefined}>{seat}</span>
      {name && <span class="member-name">{name}</span>}
    </span>
  );
}

/** How much of something is used. */
export function Meter(props: { label: string; value: number; max: number; tone?: Tone }) {
  const { label, value, max, tone = "neutral" } = props;
  const shown = Math.min(value, max);
  return (
    <div
      class="meter"
      role="meter"
      data-tone={tone}
      aria-label={label}
      aria-valuenow={shown}
      aria-valuemax={max}
    >
      <div style={{ width: `${100 * shown / (max || 1)}%` }} />
    </div>
  );
}
