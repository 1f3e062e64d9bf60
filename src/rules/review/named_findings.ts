import { quotedUnlessPlain } from "../../lib/text.ts";
import { Refusal } from "../core/refusal.ts";
import type { Meeting } from "../meeting/state.ts";
import { findingsOf, type ListedFinding } from "./findings.ts";

/** The standing findings that the owner names, as in `f1`, `F1` or `1, 3`. */
export function namedFindings(review: Meeting, typed: string[]): ListedFinding[] {
  const { findings, setAside } = findingsOf(review);
  const ids = typed.flatMap((text) => text.toLowerCase().split(/[\s,]+/)).filter(Boolean)
    .map((id) => /^\d+$/.test(id) ? `f${id}` : id);
  const isNamed = (finding: ListedFinding, id: string) =>
    [finding, ...finding.duplicates].some((each) => each.id === id);
  for (const id of ids.length ? ids : typed) {
    if (findings.some((finding) => isNamed(finding, id))) continue;
    const aside = setAside.find((finding) => isNamed(finding, id));
    const cause = aside
      ? `${id} was set aside as ${aside.status}.`
      : `The review has no finding ${quotedUnlessPlain(id)}.`;
    const standing = findings.map(({ id }) => id).join(", ");
    throw new Refusal(
      "invalid",
      `${cause} ${standing ? `Choose from ${standing}` : "None stands"}.`,
    );
  }
  return findings.filter((finding) => ids.some((id) => isNamed(finding, id)));
}
