// An exposure score in words, for the browser and the command line.

interface Scored {
  score: number | null;
  worst: number;
}

/** A range where something could not be measured. */
export function scoreText({ score, worst }: Scored): string {
  if (score === null) return "unknown";
  return score === worst ? `${score}` : `${score}–${worst}`;
}

export function scoreTone({ score, worst }: Scored): "good" | "warn" | "bad" {
  if (score === null) return "warn";
  return worst <= 15 ? "good" : worst < 50 ? "warn" : "bad";
}
