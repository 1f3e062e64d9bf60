import type { ComponentChildren } from "preact";
import type { Advice } from "../../src/rules/core/refusal.ts";
import { Button } from "./button.tsx";
import type { Resource } from "./hooks.ts";
import { Icon, type IconName } from "./icon.tsx";
import type { Tone } from "./marks.tsx";
import { Message } from "./message.tsx";

const NOTICE_ICONS = {
  neutral: "info",
  accent: "info",
  good: "check",
  warn: "alert",
  bad: "alert",
} as const;

interface NoticeProps {
  tone?: Tone;
  title?: string;
  actions?: ComponentChildren;
  children?: ComponentChildren;
}

export function Notice({ tone = "neutral", title, actions, children }: NoticeProps) {
  return (
    <div class="notice" data-tone={tone}>
      <Icon name={NOTICE_ICONS[tone]} />
      <div class="notice-text">
        {title && <strong>{title}</strong>}
        {children && <div>{children}</div>}
      </div>
      {actions && <div class="row">{actions}</div>}
    </div>
  );
}

/** Shows nothing without an error. */
export function ErrorNotice({ error, onRetry }: { error?: Advice; onRetry?(): void }) {
  if (!error) return null;
  return (
    <div role="alert">
      <Notice tone="bad" actions={onRetry && <Button small onClick={onRetry}>Try again</Button>}>
        <Message text={error.message} remedies={error.remedies} />
      </Notice>
    </div>
  );
}

interface EmptyProps {
  icon?: IconName;
  title: string;
  actions?: ComponentChildren;
  children?: ComponentChildren;
}

export function Empty({ icon, title, actions, children }: EmptyProps) {
  return (
    <div class="empty">
      {icon && <Icon name={icon} />}
      <p class="empty-title">{title}</p>
      {children && <p class="muted">{children}</p>}
      {actions && <div class="row">{actions}</div>}
    </div>
  );
}

/** Fades in late, so that a quick answer causes no flicker. */
export function Loading({ children = "Loading…" }: { children?: ComponentChildren }) {
  return (
    <p class="loading" role="status">
      <span class="spinner" />
      {children}
    </p>
  );
}

/** A resource's loading state, its error, or whatever `children` makes of its data. */
export function Loaded<Data>(
  props: { of: Resource<Data>; children(data: Data): ComponentChildren },
) {
  const { data, error, reload } = props.of;
  if (error) return <ErrorNotice error={error} onRetry={reload} />;
  return data === undefined ? <Loading /> : <>{props.children(data)}</>;
}
