import type { SeatChoice } from "../../src/contract/connection.ts";
import type { CouncilView } from "../../src/contract/council.ts";
import type { Seat } from "../../src/rules/core/seat.ts";
import { api, read } from "../api.ts";
import { type Resource, returns, useLoad } from "../ui/index.ts";
import type { BaseDraft } from "./draft.ts";

interface Seating {
  councils: Resource<CouncilView[]>;
  /** The council that applies: null for none, and undefined while the server has not said. */
  council?: string | null;
  members: SeatChoice[];
}

interface Previewed {
  /** It may be that of an earlier draft. */
  preview?: { council: string | null; seats: Seat[] };
  error?: Error;
  /** They are jurors, of whom fewer sit. */
  jury?: boolean;
}

async function readySeats(jury?: boolean): Promise<Seat[]> {
  const json = { council: null };
  return jury
    ? (await read(api.juries.preview.$post({ json }))).jurors
    : (await read(api.estimate.$post({ json }))).seats;
}

/** Who would sit. This holds while the draft is refused for another cause, or not yet previewed. */
export function useSeating(draft: BaseDraft, { preview, error, jury }: Previewed): Seating {
  const councils = useLoad(() => read(api.councils.$get()), [returns.value]);
  const byDefault = councils.data && (councils.data.find((each) => each.default)?.name ?? null);
  // Without a choice in the draft, a repository's council comes before the default.
  const { council = draft.members ? null : !error && preview ? preview.council : byDefault } =
    draft;
  const chosen = draft.members ?? councils.data?.find(({ name }) => name === council)?.members;
  const previewed = preview?.council === council ? preview?.seats : undefined;
  const unknown = !chosen && !previewed && council === null && !!error;
  const ready = useLoad(async () => unknown ? await readySeats(jury) : [], [unknown]);
  const members = chosen ??
    (previewed ?? ready.data ?? []).map(({ connectionId, perspective }) => ({
      connection: connectionId,
      perspective,
    }));
  return { councils, council, members };
}
