import { sameLabel } from "../contract/history.ts";
import type { Facet, Labels, Summary } from "../contract/history_responses.ts";
import type { LabelChange } from "../contract/history_requests.ts";
import { Refusal } from "../rules/core/refusal.ts";

const MOST_TAGS = 20;

function tally(names: string[]): Facet[] {
  const counts = new Map<string, number>();
  for (const name of names) counts.set(name, (counts.get(name) ?? 0) + 1);
  return Array.from(counts, ([name, count]) => ({ name, count }))
    .sort((a, b) => b.count - a.count || (a.name < b.name ? -1 : 1));
}

/** The tags and projects in use, the commonest first. */
export function facetsOf(meetings: Summary[]): { tags: Facet[]; projects: Facet[] } {
  return {
    tags: tally(meetings.flatMap((summary) => summary.tags)),
    projects: tally(meetings.flatMap((summary) => summary.project ?? [])),
  };
}

/** A tag or project that `others` already have keeps their spelling, so that it is listed once. */
export function toLabels(change: LabelChange, own: Labels, others: Summary[]): Labels {
  const { name, project, tags = own.tags, addTags = [], removeTags = [] } = change;
  const known = facetsOf(others);
  const spell = (name: string, facets: Facet[]) =>
    facets.find((facet) => sameLabel(facet.name, name))?.name ?? name;
  const kept: string[] = [];
  for (const tag of [...tags, ...addTags]) {
    if (["", ...removeTags, ...kept].some((other) => sameLabel(other, tag))) continue;
    if (kept.push(spell(tag, known.tags)) > MOST_TAGS) {
      throw new Refusal("invalid", `A meeting can have at most ${MOST_TAGS} tags. Remove some.`);
    }
  }
  return {
    name: (name ?? own.name) || null,
    pinned: change.pinned ?? own.pinned,
    tags: kept,
    project: spell(project ?? own.project ?? "", known.projects) || null,
    archived: change.archived ?? own.archived,
  };
}
