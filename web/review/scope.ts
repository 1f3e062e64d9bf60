// What a review covers: a change, some files, or the whole folder by a playbook.
import type { Playbook, Reviewable } from "../../src/contract/folders.ts";
import type { MeetingRequest } from "../../src/contract/meeting_requests.ts";
import type { Option } from "../ui/index.ts";

type Folder = NonNullable<MeetingRequest["workspace"]>;

/** The changes that the owner names by typing, by their field in the request. */
export const TYPED = {
  base: {
    option: "The commits since…",
    label: "Base",
    hint: "A branch, tag or commit. Uncommitted work is reviewed too.",
  },
  commit: { option: "One commit…", label: "Commit", hint: "A commit, branch or tag." },
  range: {
    option: "A range of commits…",
    label: "Range",
    hint: "v1..v2 compares the two ends, and main...feature starts where they parted.",
  },
  pr: {
    option: "A pull request…",
    label: "Pull request",
    hint: "Its number or its address on GitHub. Your files and branches stay as they are.",
  },
};

export interface Scope {
  playbook: string;
  /** One that Moot offered. */
  base?: string;
  kind?: keyof typeof TYPED | "staged" | "files";
}

type ScopeOption = Option<string> & { scope: Scope };

export const keyOf = ({ playbook, base = "", kind }: Scope): string =>
  kind ?? `${playbook} ${base}`;

export const typedFieldOf = ({ kind }: Scope) =>
  kind && kind !== "staged" && kind !== "files" ? TYPED[kind] : undefined;

/** Without a base or a target, files would be reviewed whole and not narrow the change. */
export const takesFiles = ({ base, kind }: Scope): boolean => !!(base ?? kind);

/** The request's fields, or null while the owner has yet to fill one in. */
export function targetOfScope(
  scope: Scope,
  typed: string,
  files?: string[],
): Partial<Folder> | null {
  const { base, kind } = scope;
  if (!kind) return base ? { base, files } : {};
  if (kind === "files") return files?.length ? { files } : null;
  if (kind === "staged") return { staged: true, files };
  return typed.trim() ? { [kind]: typed.trim(), files } : null;
}

/** The likeliest first. */
export function scopeOptions(changes: Reviewable[], playbooks: Playbook[]): ScopeOption[] {
  const option = (label: string, scope: Scope) => ({ value: keyOf(scope), label, scope });
  const ofKind = (label: string, kind: Scope["kind"]) =>
    option(label, { playbook: "changes", kind });
  const ofChanges = changes.map(({ label, base }) =>
    option(label, { playbook: "changes", base: base ?? undefined })
  );
  const ofFolder = playbooks.filter(({ name }) => name !== "changes")
    .map(({ name }) => option(`The whole folder: ${name}`, { playbook: name }));
  const named = [
    ofKind("Staged changes", "staged"),
    ...Object.entries(TYPED).map(([kind, { option }]) => ofKind(option, kind as Scope["kind"])),
    ofKind("Whole files…", "files"),
  ];
  return changes.length ? [...ofChanges, ...named, ...ofFolder] : [...ofFolder, ...named];
}
