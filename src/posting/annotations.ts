// Findings as GitHub Actions' workflow commands, which need no token.
import { standingWords } from "../reports/meeting/findings.ts";
import type { PlannedFinding } from "./plan.ts";
import type { SafeText } from "./safe_text.ts";

/** Actions shows no more of each level for one step. */
const MOST_OF_A_LEVEL = 10;

export function annotationsFor(findings: PlannedFinding[], safe: SafeText): string[] {
  const levels = Map.groupBy(findings, ({ finding }) => finding.blocking ? "error" : "warning");
  return [...levels].flatMap(([level, all]) =>
    all.slice(0, MOST_OF_A_LEVEL).map(({ finding, trace }) => {
      const { title, why, found } = finding;
      const line = found.deleted ? found.deleted.nearLine : found.line;
      const file = trace.file.replace(/[%:,]/g, encodeURIComponent);
      const words = safe.plain(`${title} (${standingWords(finding)}). ${why}`);
      return `::${level} title=Moot,file=${file}${line ? `,line=${line}` : ""}::${
        words.replaceAll("%", "%25")
      }`;
    })
  );
}
