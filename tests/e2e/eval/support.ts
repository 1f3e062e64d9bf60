import { join } from "node:path";
import { says } from "../../support/jurors.ts";

export const OPTIONS = ["Oak", "Elm", "Ash"];

/** Writes `count` questions whose answer is always Elm, and gives the file's path. */
export function writeQuestions({ moot }, count) {
  const path = join(moot.cwd, "trees.jsonl");
  const line = (_, at) =>
    JSON.stringify({ question: `Tree number ${at}?`, options: OPTIONS, answer: "B" });
  Deno.writeTextFileSync(path, Array.from({ length: count }, line).join("\n"));
  return path;
}

export const numberOf = ({ text }) => Number(/Tree number (\d+)/.exec(text)[1]);

/** Ada is always right. Bo and Cy are right on even questions, and share a wrong answer on odd ones. */
export function expertAda(request) {
  const { seat, step } = request;
  return says(seat === "A" || step === "rebuttal" || numberOf(request) % 2 === 0 ? "Elm" : "Oak");
}
