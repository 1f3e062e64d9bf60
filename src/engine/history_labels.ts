import {
  type Facet,
  type LabelChange,
  type Labels,
  sameLabel,
  type Summary,
} from "../rules/history.ts";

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

/** A tag or project that `others` already have keeps their spelling, so that it stays one chip. */
export function toLabels(change: LabelChange, others: Summary[]): Partial<Labels> {
  const known = facetsOf(others);
  const spell = (name: string, facets: Facet[]) =>
    facets.find((facet) => sameLabel(facet.name, name))?.name ?? name;
  const labels: Partial<Labels> = { ...change };
  if (change.name === "") labels.name = null;
  if (change.project !== undefined) labels.project = spell(change.project, known.projects) || null;
  if (change.tags) {
    labels.tags = change.tags
      .filter((tag, at, tags) => tag && tags.findIndex((own) => sameLabel(own, tag)) === at)
      .map((tag) => spell(tag, known.tags));
  }
  return labels;
}
