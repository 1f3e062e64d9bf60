// The blind round's wordings, as the judge sorted them.
import { type Jury, present } from "./state.ts";
import { among, distinct } from "./wording.ts";

export const firstWordings = (jury: Jury): string[] =>
  distinct(present(jury).map(({ first }) => first.position));

export const firstGroups = (jury: Jury): string[][] =>
  jury.grouping?.groups ?? firstWordings(jury).map((wording) => [wording]);

export const groupIn = (
  groups: string[][] | null | undefined,
  position: string,
): string[] | undefined => groups?.find((group) => among(group, position));

/** It is of one mind only because the judge says so. */
export const lumped = (jury: Jury): boolean => jury.grouping?.groups?.length === 1;
