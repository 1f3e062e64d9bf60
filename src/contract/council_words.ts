import type { CouncilView } from "./council.ts";

/** A sentence for each council that names the connection. */
export function effectsOfRemoving(id: string, councils: CouncilView[]): string[] {
  return councils.flatMap(({ name, members, jury }) => {
    if (members.some(({ connection }) => connection === id)) {
      return [`The council "${name}" cannot sit without it.`];
    }
    return jury?.judge === id ? [`The council "${name}" loses its judge.`] : [];
  });
}
