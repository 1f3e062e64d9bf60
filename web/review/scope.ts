// What a review covers: a change, or the whole folder by a playbook.
import type { Playbook, Reviewable } from "../../src/contract/folders.ts";
import type { Option } from "../ui/index.ts";

export interface Scope {
  playbook: string;
  /** Empty while the owner has yet to type one. */
  base?: string;
  /** The base is typed, not picked. */
  typed?: boolean;
}

type ScopeOption = Option<string> & { scope: Scope };

export const keyOf = ({ playbook, base = "", typed }: Scope): string =>
  typed ? "typed" : `${playbook} ${base}`;

/** The likeliest first. */
export function scopeOptions(changes: Reviewable[], playbooks: Playbook[]): ScopeOption[] {
  const option = (label: string, scope: Scope) => ({ value: keyOf(scope), label, scope });
  const ofChanges = changes.map(({ label, base }) =>
    option(label, { playbook: "changes", base: base ?? undefined })
  );
  const ofFolder = playbooks.filter(({ name }) => name !== "changes")
    .map(({ name }) => option(`The whole folder: ${name}`, { playbook: name }));
  const typed = option("The commits since…", { playbook: "changes", base: "", typed: true });
  return changes.length ? [...ofChanges, typed, ...ofFolder] : [...ofFolder, typed];
}
