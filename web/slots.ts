// What the composer and the meeting page hand to the features that they host.

/** The meeting request, as far as the owner has filled it in. */
export type Draft = Record<string, unknown>;

export interface DraftProps {
  draft: Draft;
  /** A field set to `undefined` returns to its default. */
  update(patch: Partial<Draft>): void;
}

export interface MeetingProps {
  id: string;
  meeting: unknown;
}
