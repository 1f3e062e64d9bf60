import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import { Icon } from "./icon.tsx";

interface Titled {
  title: string;
  /** A sentence under the title. */
  lead?: ComponentChildren;
  actions?: ComponentChildren;
  children?: ComponentChildren;
}

export function useTitle(title: string): void {
  useEffect(() => void (document.title = `${title} · Moot`), [title]);
}

function Header({ as: Title, title, lead, actions }: Titled & { as: "h1" | "h2" }) {
  return (
    <header class="stack tight">
      <div class="row spread">
        <Title>{title}</Title>
        {actions && <div class="row">{actions}</div>}
      </div>
      {lead && <p class="muted">{lead}</p>}
    </header>
  );
}

/** A whole screen, with its one `h1`. */
export function Page(props: Titled & { wide?: boolean }) {
  useTitle(props.title);
  return (
    <div class={props.wide ? "page stack wide" : "page stack"}>
      <Header as="h1" {...props} />
      {props.children}
    </div>
  );
}

/** A ruled part of a page, under an `h2`. */
export function Section(props: Titled) {
  return (
    <section class="section stack">
      <Header as="h2" {...props} />
      {props.children}
    </section>
  );
}

interface DisclosureProps {
  summary: ComponentChildren;
  /** What is inside, in a few words, shown beside the summary. */
  detail?: ComponentChildren;
  open?: boolean;
  /** Builds what is inside only once it is opened. */
  lazy?: boolean;
  children: ComponentChildren;
}

export function Disclosure({ summary, detail, open, lazy, children }: DisclosureProps) {
  const [built, setBuilt] = useState(!lazy);
  return (
    <details class="disclosure" open={open} onToggle={() => setBuilt(true)}>
      <summary>
        <Icon name="chevron" />
        <span>{summary}</span>
        {detail && <span class="detail truncate">{detail}</span>}
      </summary>
      <div class="stack">{built && children}</div>
    </details>
  );
}

interface TableProps {
  label: string;
  columns: readonly string[];
  /** The `tr` elements. */
  children: ComponentChildren;
}

/** Scrolls sideways where it does not fit. */
export function Table({ label, columns, children }: TableProps) {
  return (
    <div class="table" role="group" aria-label={label} tabIndex={0}>
      <table>
        <thead>
          <tr>
            {columns.map((name) => name ? <th key={name} scope="col">{name}</th> : <td key="" />)}
          </tr>
        </thead>
        <tbody>{children}</tbody>
      </table>
    </div>
  );
}

/** Names and values, side by side. A row without a value is left out. */
export function Facts({ rows }: { rows: [name: string, value: ComponentChildren][] }) {
  return (
    <dl class="facts">
      {rows.filter(([, value]) => value || value === 0).map(([name, value]) => (
        <div key={name}>
          <dt>{name}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}
