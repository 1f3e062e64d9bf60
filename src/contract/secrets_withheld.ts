// Tells the owner where a marker stands in place of a secret.
import { passagesOf, type Proceeding } from "../rules/procedures.ts";
import { markersIn } from "./secret_marks.ts";

const LISTED = 20;

const holdsMarker = (value: unknown): boolean => markersIn(JSON.stringify(value ?? "")).length > 0;

function placesIn(state: Proceeding): (string | false)[] {
  const documents = state.documents.map(({ name, markedLines }) =>
    !!markedLines && `${name}, on ${markedLines}`
  );
  if (state.procedure !== "meeting") {
    const asked = passagesOf(state).filter(({ field }) => field === "brief");
    return [holdsMarker(asked) && "The question", ...documents];
  }
  const { brief, workspace, entries, candidate, work } = state;
  const said = (kind: string) => entries.filter((entry) => entry.kind === kind);
  return [
    holdsMarker(brief) && "The brief",
    holdsMarker([state.instruction, said("owner")]) && "A message from the owner",
    ...documents,
    holdsMarker(workspace?.log) && "The subject of a commit",
    holdsMarker(candidate?.checks) && "The output of a check",
    ...(workspace?.change?.diff.secrets ?? []).map((file) => `The change to ${file}`),
    ...(work?.commit.diff.secrets ?? []).map((file) => `The candidate's change to ${file}`),
    ...workspace?.secrets ?? [],
  ];
}

/** A line for each place. */
export const secretsWithheld = (state: Proceeding): string[] =>
  placesIn(state).filter((place) => place !== false);

/** For a report, which a repository full of test keys should not swamp. */
export function someSecretsWithheld(state: Proceeding): string[] {
  const places = secretsWithheld(state);
  const more = places.length - LISTED;
  return more > 0 ? [...places.slice(0, LISTED), `And ${more} more.`] : places;
}
