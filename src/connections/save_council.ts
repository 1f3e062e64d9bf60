// A council is put together from a meeting, an older council or nothing, and the owner's changes.
import { Council, type CouncilRequest, type CouncilView } from "../contract/council.ts";
import { keptSettings, SETTING_GROUPS } from "../contract/setting_groups.ts";
import { messageOf } from "../lib/errors.ts";
import { seatId } from "../rules/core/letters.ts";
import { seated, seatOf } from "../rules/core/proceeding.ts";
import { DEFAULT_SETTINGS } from "../rules/core/defaults.ts";
import { Refusal } from "../rules/core/refusal.ts";
import { mergeChoices } from "../rules/core/resolve_settings.ts";
import type { Seat } from "../rules/core/seat.ts";
import { LIMIT_KEYS } from "../rules/core/setting_keys.ts";
import type { Settings } from "../rules/core/settings.ts";
import type { Proceeding } from "../rules/procedures.ts";
import { exactly } from "./lookup.ts";
import type { Roster } from "./roster.ts";
import { choicesOf, findSeat } from "./seats.ts";

type Base = Omit<Council, "name">;

const GROUPS = [...Object.keys(SETTING_GROUPS), "jury"];

/** `from` is the proceeding that the request names. */
export async function saveCouncil(
  roster: Roster,
  request: CouncilRequest,
  from?: Proceeding,
): Promise<CouncilView> {
  const base = from ? baseOf(from) : await replaced(roster, request);
  const choices = request.members ?? base?.members;
  if (!choices) throw new Refusal("invalid", "Give the members with --members, or use --from ID.");
  const without = request.without.map((word) => word.trim().toLowerCase());
  const seats = await roster.seat(choices, "meeting");
  const absent = without.filter((word) => !GROUPS.includes(word))
    .map((word) => absentSeat(seats, word));
  const present = seats.filter((seat) => !absent.includes(seat));

  // An inherited drafter's letter means nothing among other members.
  const inherited = { ...base?.settings, ...request.members && { drafter: undefined } };
  const settings = keptSettings(mergeChoices(inherited, request.settings), without);
  const drafter = settings.drafter && findSeat(seats, settings.drafter, "drafter");
  const position = drafter ? present.indexOf(drafter) : -1;
  if (settings.neutralDrafter && present.length < 3) {
    throw new Refusal("invalid", "A neutral drafter needs a council of three seats or more.");
  }
  const jury = without.includes("jury") ? {} : { ...base?.jury, ...request.jury };
  const council = Council.safeParse({
    name: request.name,
    members: choices.filter((_, at) => present.includes(seats[at])),
    settings: { ...settings, drafter: position < 0 ? undefined : seatId(position) },
    jury: Object.keys(jury).length ? jury : undefined,
  });
  if (!council.success) throw new Refusal("invalid", council.error.issues[0].message);
  return await roster.councils.save(council.data, request.replace);
}

/** Replacing a council without naming members changes only what is given. */
async function replaced(roster: Roster, request: CouncilRequest): Promise<Base | undefined> {
  return request.members ? undefined : exactly(await roster.councils.list(), request.name);
}

function baseOf(from: Proceeding): Base {
  if (from.simulated) {
    throw new Refusal("invalid", "A demo's members are scripted. Save a real meeting's council.");
  }
  const settings: Partial<Settings> = { ...from.settings };
  // A limit that nobody chose stays unsaved, so that it follows the default.
  for (const key of LIMIT_KEYS) if (settings[key] === DEFAULT_SETTINGS[key]) delete settings[key];
  const jury = from.procedure === "jury"
    ? { debate: from.debate, ...from.judge && { judge: seatOf(from, from.judge).connectionId } }
    : undefined;
  // Once a member has left, the drafter's letter is no longer its place among the rest.
  if (from.procedure === "meeting") {
    settings.drafter = seatId(seated(from).findIndex(({ id }) => id === from.settings.drafter));
  }
  return { members: choicesOf(from), settings, jury };
}

function absentSeat(seats: Seat[], word: string): Seat {
  try {
    return findSeat(seats, word, "name");
  } catch (error) {
    throw new Refusal("invalid", `${messageOf(error)} Nor is it a group: ${GROUPS.join(", ")}.`);
  }
}
