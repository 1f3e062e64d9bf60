// The procedures by name, with the little that is needed of each without loading its rules.

interface Traits {
  /** Its pages in the web app are under this path. */
  path: string;
  /** Marks it in a list of all procedures. */
  badge: string | null;
  /** When nobody chooses its members: the most connections to seat. */
  defaultSeats: number;
  /** The seats that a coding CLI takes when it is the only connection. */
  soleCliSeats: number;
  /** Whether a connection to a model family not yet seated goes first. */
  prefersVariety: boolean;
}

export const TRAITS = {
  meeting: {
    path: "/meetings",
    badge: null,
    defaultSeats: 8,
    soleCliSeats: 2,
    prefersVariety: false,
  },
  jury: { path: "/juries", badge: "Jury", defaultSeats: 3, soleCliSeats: 3, prefersVariety: true },
  eval: { path: "/evals", badge: "Eval", defaultSeats: 3, soleCliSeats: 3, prefersVariety: true },
} satisfies Record<string, Traits>;

export type ProcedureName = keyof typeof TRAITS;
