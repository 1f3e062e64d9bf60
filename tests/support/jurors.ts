// Scripts for jurors and judges, which serve both the fake provider and a jury held in memory.
import { reply } from "./fake_provider/mod.ts";

export const says = (position, fields = {}) =>
  reply("Here is my view.", { position, reasons: [`Because ${position} fits.`], ...fields });

/** The positions that a judge is asked to sort. */
const listedIn = ({ text }) =>
  [...text.slice(text.lastIndexOf("Step: group")).matchAll(/^\d+\. (.*)$/gm)].map(([, each]) =>
    each
  );

/** A judge to whom the wordings in each list mean the same. */
export const grouping = (...alike) => (request) => {
  const listed = listedIn(request);
  const meaning = (at) => alike.find((group) => group.includes(listed[at])) ?? at;
  return reply("Sorted.", { groups: [...Map.groupBy(listed.keys(), meaning).values()] });
};

export const lumping = (request) => reply("All one.", { groups: [[...listedIn(request).keys()]] });

/**
 * Each juror's answer, by seat: a position, or `[first, second]`. An object or a whole reply is given
 * as it is. A juror without a second answer holds its first.
 */
export const jurors = (answers, judge = grouping()) => (request) => {
  const { step, seat } = request;
  if (step === "group") return judge(request);
  if (step === "foreman") return "Juror A sums up. That is why they differ.";
  const rounds = [answers["ABCDEFGH".indexOf(seat)]].flat();
  const answer = step === "juror" ? rounds[0] : rounds.at(-1);
  if (typeof answer !== "string" || answer.includes("\n")) return answer;
  return says(
    answer,
    step === "rebuttal" ? { rebuttal: `${seat} has weighed Juror A's case.` } : {},
  );
};
