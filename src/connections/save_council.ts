// A council is put together from a meeting, an older council or nothing, and the owner's changes.
import {
  Council,
  type CouncilEdit,
  type CouncilRequest,
  type CouncilView,
} from "../contract/council.ts";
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
import type { Roster } from "./roster.ts";
import { choicesOf, findSeat } from "./seats.ts";

type Base = Omit<Council, "name">;

const GROUPS = [...Object.keys(SETTING_GROUPS), "jury"];

/** `from` is the proceeding that the request names. Replacing a council changes only what is given. */
export async function saveCouncil(
  roster: Roster,
  request: CouncilRequest,
  from?: Proceeding,
): Promise<CouncilView> {
  const old = await roster.councils.replaceable(request.name, request.replace);
  const bases = [old, from && baseOf(from)].filter((base) => base !== undefined);
  return await roster.councils.save(await assemble(roster, request, bases), request.replace);
}

export async function editCouncil(
  roster: Roster,
  query: string,
  { name, ...edit }: CouncilEdit,
): Promise<CouncilView> {
  const old = await roster.councils.find(query);
  const rename = () => roster.councils.rename(old.id, name ?? old.name);
  if (!edit.members && !edit.settings && !edit.jury) return await rename();
  const kept = {
    members: old.members,
    settings: edit.settings ? {} : old.settings,
    jury: edit.jury ? {} : old.jury,
  };
  const request = { name: name ?? old.name, settings: {}, without: [], replace: true, ...edit };
  const council = await assemble(roster, request, [kept]);
  await rename();
  return await roster.councils.save(council, true);
}

/** Each base wins over the one before, and the request over all. */
async function assemble(roster: Roster, request: CouncilRequest, bases: Base[]): Promise<Council> {
  const given = request.members ?? bases.at(-1)?.members;
  if (!given) throw new Refusal("invalid", "Give the members with --members, or use --from ID.");
  const without = request.without.map((word) => word.trim().toLowerCase());
  // A removed connection cannot be seated, so it is left out first, by its whole name.
  const dropped = new Map(
    [...await roster.connections.names()].flatMap(([id, { name, removed }]) =>
      removed && without.includes(name.toLowerCase()) ? [[id, name.toLowerCase()]] : []
    ),
  );
  const choices = given.filter(({ connection }) => !dropped.has(connection));
  const seats = await roster.seat(choices, "meeting");
  const absent = without.filter((word) => ![...GROUPS, ...dropped.values()].includes(word))
    .map((word) => absentSeat(seats, word));
  const present = seats.filter((seat) => !absent.includes(seat));

  // An inherited drafter keeps its role among other members, and the role ends if it leaves.
  const former = bases.map(drafterOf).findLast(Boolean);
  const heir = former && (seats[choices.indexOf(former)] ??
    seats.find(({ connectionId }) => connectionId === former.connection));
  const inherited = mergeChoices(...bases.map(({ settings }) => settings));
  inherited.drafter = heir?.id;
  if (!heir || absent.includes(heir)) delete inherited.neutralDrafter;
  const settings = keptSettings(mergeChoices(inherited, request.settings), without);
  const drafter = settings.drafter && findSeat(seats, settings.drafter, "drafter");
  const position = drafter ? present.indexOf(drafter) : -1;
  if (settings.neutralDrafter && present.length < 3) {
    throw new Refusal("invalid", "A neutral drafter needs a council of three seats or more.");
  }
  const jury = without.includes("jury")
    ? {}
    : { ...bases.findLast(({ jury }) => jury)?.jury, ...request.jury };
  if (jury.judge && dropped.has(jury.judge)) delete jury.judge;
  const council = Council.safeParse({
    name: request.name,
    members: choices.filter((_, at) => present.includes(seats[at])),
    settings: { ...settings, drafter: position < 0 ? undefined : seatId(position) },
    jury: Object.keys(jury).length ? jury : undefined,
  });
  if (!council.success) throw new Refusal("invalid", council.error.issues[0].message);
  return council.data;
}

/** The member that was chosen to draft, if one was. */
function drafterOf({ members, settings }: Base): Base["members"][number] | undefined {
  const { neutralDrafter, drafter = neutralDrafter ? seatId(0) : undefined } = settings;
  return members.find((_, position) => seatId(position) === drafter);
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
