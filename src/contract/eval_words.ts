import { plural } from "../lib/format.ts";

/** What an eval's preview says that it would take on. */
export const sizeOfEval = (
  { questions, commits }: { questions: number; commits: unknown[] },
): string => commits.length ? plural(commits.length, "past bug") : plural(questions, "question");
