import type { Diagnosis } from "../contract/connection.ts";
import { shellWord } from "../lib/text.ts";
import { type ApiType, VENDORS } from "../members/api/vendors.ts";
import { type Advice, advice, adviceOf, mootCommand } from "../rules/core/refusal.ts";
import { hasGit } from "../workspace/git.ts";
import { sandboxLack } from "../workspace/sandbox.ts";
import { type Connection, providerOf } from "./connection.ts";
import { endpointOf } from "./endpoint.ts";
import { findModel } from "./model_lists.ts";
import { isCliType, type Program, PROGRAM_LABELS } from "./programs.ts";
import type { Roster } from "./roster.ts";

const detailed = ({ message, remedies }: Advice) => ({ detail: message, remedies });

/** Looks at everything afresh, and makes no model call. */
export async function diagnose(roster: Roster): Promise<Diagnosis[]> {
  const names = Object.keys(PROGRAM_LABELS) as Program[];
  const programs = await Promise.all(names.map((name) => program(roster, name)));
  const connections = await Promise.all(
    (await roster.connections.list()).map((each) => connection(roster, each)),
  );
  return [...programs, keys(), ...connections, ...await councils(roster), ...await workspaces()];
}

async function program(roster: Roster, name: Program): Promise<Diagnosis> {
  const { version, advice, remedies, subscription } = await roster.programs.status(name, true);
  const signIn = subscription ? ", signed in with a subscription" : ", signed in with an API key";
  return {
    group: "Programs",
    name: PROGRAM_LABELS[name],
    // It is a problem only for a connection that needs it, and is reported there.
    status: advice ? "absent" : "ok",
    detail: advice ?? `${version}${name === "hermes" ? "" : signIn}`,
    remedies,
  };
}

function keys(): Diagnosis {
  const types = (Object.keys(VENDORS) as ApiType[]).filter((type) => VENDORS[type].keyVariable);
  const found = types.filter((type) => endpointOf({ type }).key);
  const names = (types: ApiType[]) => types.map((type) => VENDORS[type].keyVariable).join(", ");
  const detail = found.length
    ? names(found)
    : `None of ${names(types)} is set. After setting one, run \`moot server restart\`.`;
  return { group: "Keys", name: "Environment", status: found.length ? "ok" : "absent", detail };
}

async function connection(roster: Roster, connection: Connection): Promise<Diagnosis> {
  const about = { group: "Connections", name: connection.name } as const;
  const isCli = isCliType(connection.type);
  const doubted = { ...connection, doubted: true };
  const problem = await roster.readiness.problemOf(doubted, { fresh: !isCli });
  if (problem) {
    await roster.connections.note(connection.id, { doubted: !isCli });
    return { ...about, status: "problem", ...detailed(problem) };
  }
  if (isCli) return { ...about, status: "ok", detail: "Ready." };
  const list = await roster.modelLists.list(await providerOf(connection, roster.vault));
  const test = mootCommand("connections test", shellWord(connection.name));
  const { model = "its model" } = connection;
  const found = findModel(list.models, connection.model, connection) && !list.problem
    ? advice`Reachable, and lists ${model}.`
    : advice`Reachable, but its list does not show ${model}. Try ${test}.`;
  return { ...about, status: "ok", ...detailed(found) };
}

async function councils(roster: Roster): Promise<Diagnosis[]> {
  const seating = async (): Promise<string> => {
    const council = await roster.council(undefined);
    const seats = await roster.seat(council?.members);
    await roster.assertReady(seats);
    return seats.map(({ name }) => name).join(", ");
  };
  const seated = await seating().then(
    (detail) => ({ status: "ok", detail } as const),
    (error) => ({ status: "problem", ...detailed(adviceOf(error)) } as const),
  );
  const broken = (await roster.councils.list()).filter(({ removed }) => removed.length);
  return [
    { group: "Councils", name: "Default", ...seated },
    ...broken.map(({ name, names, removed }): Diagnosis => {
      const seated = removed.some((each) => names.includes(each));
      const change = seated ? "--members …" : "--judge …";
      const save = mootCommand("councils save", `${shellWord(name)} --replace ${change}`);
      const role = seated ? "It seats" : "Its judge is";
      const found = advice`${role} ${removed.join(", ")}, now removed. Run ${save}.`;
      return { group: "Councils", name, status: "problem", ...detailed(found) };
    }),
  ];
}

async function workspaces(): Promise<Diagnosis[]> {
  const noGit = "Not installed; reviews and candidates need it. Run `sudo apt install git`, " +
    "or see https://git-scm.com/downloads.";
  const lacks = { Git: await hasGit() ? null : noGit, Sandbox: sandboxLack() };
  return Object.entries(lacks).map(([name, lack]) => (
    { group: "Workspaces", name, status: lack ? "absent" : "ok", detail: lack ?? "Installed." }
  ));
}
