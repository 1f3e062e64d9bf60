// Scripts that keep no state: each answer follows from the prompt alone.
export const reply = (prose, fields) =>
  `${prose}\n\n\`\`\`json\n${JSON.stringify(fields, null, 1)}\n\`\`\``;

/** `{ entry, quote }` for the first sentence of an entry. */
export const quoteFrom = (entry) =>
  entry && { entry: entry.id, quote: entry.text.match(/^.{20,}?[.!?](?=\s|$)|^.*/)[0] };

const spoken = (entries, kind) => entries.filter((entry) => entry.kind === kind);

const lastByAnother = ({ entries, seat }) =>
  entries.findLast(({ by, kind }) => by !== `Member ${seat}` && /opening|floor|owner/.test(kind));

const PLAN = "Use SQLite: one file, no server to run, and ample for a single writer.";
const BACKUP = "Copy the file every night with VACUUM INTO.";
const RESTORE = "Test a restore once a month.";

const AGREEABLE = {
  opening: ({ seat }) =>
    reply(`SQLite is enough for this project, says Member ${seat}. It needs no server to run.`, {
      assumptions: ["One process writes at a time"],
      risk: "Write traffic outgrows one file",
      criteria: ["Runs with no separate service"],
    }),
  floor: (request) =>
    reply(`A nightly copy of the file covers backups, says Member ${request.seat}. I agree.`, {
      stance: "agree",
      answers: quoteFrom(lastByAnother(request)),
      resolves: request.openObjections,
    }),
  draft: ({ openObjections }) =>
    reply(`${PLAN}\n\n${BACKUP}`, { resolves: openObjections, findings: [], unexamined: [] }),
  ballot: () =>
    reply("This is what we agreed.", { vote: "approve", reason: "It meets the brief." }),
  juror: () => reply("One writer needs no server.", { position: "SQLite", reasons: ["No server"] }),
  rebuttal: () =>
    reply("I hold my position.", {
      position: "SQLite",
      reasons: ["One file is easy to back up"],
      rebuttal: "Nobody has shown a need for a second writer.",
    }),
  group: () => reply("The positions differ.", { groups: [] }),
  foreman: () => "The jury has given its answer. The tally shows how far the jurors agreed.",
};

/** The same ruling on every finding that the member is asked about. */
export const rulingsOf = ({ ruleOn }, ruling = "confirm") =>
  ruleOn.map((finding) => ({ finding, ruling, reason: `I read the code, and ${ruling} it.` }));

/** A reviewer that finds nothing, and confirms whatever others find. */
const REVIEWING = {
  opening: ({ seat }) =>
    reply(`I found no fault in what I read, says Member ${seat}.`, { findings: [] }),
  floor: (request) =>
    reply(`I have checked the code again, says Member ${request.seat}.`, {
      rulings: rulingsOf(request),
      resolves: request.openObjections,
    }),
  ballot: (request) =>
    reply("The report is true.", {
      vote: "approve",
      reason: "It meets the brief.",
      rulings: rulingsOf(request),
    }),
};

/** Everyone agrees, in a meeting, a review or a jury. */
export const agreeable = (request) =>
  (request.review && REVIEWING[request.step] || AGREEABLE[request.step])?.(request) ?? "OK";

/**
 * The second debater objects in cycle 1 and concedes, with a citation, in cycle 2. One voter objects
 * to the first candidate and approves its revision.
 */
export function argument(request) {
  const { step, seat, entries, candidate, openObjections } = request;
  if (request.review) return agreeable(request);
  const [first, second] = spoken(entries, "opening").sort((a, b) => a.by.localeCompare(b.by));
  const me = `Member ${seat}`;
  if (step === "floor" && me === second?.by) return dissent(request, first);
  if (step === "draft" && candidate > 1) {
    const fields = { resolves: openObjections, findings: [], unexamined: [] };
    return reply(`${PLAN}\n\n${BACKUP} ${RESTORE}`, fields);
  }
  const critic = spoken(entries, "draft").at(-1)?.by === second?.by ? first : second;
  if (step === "ballot" && candidate === 1 && me === critic?.by) {
    return reply("A backup that nobody has restored proves nothing.", {
      vote: "object",
      reason: "The backup is never tested.",
      objections: [{ claim: BACKUP, condition: "Say how often a restore is tested." }],
    });
  }
  return agreeable(request);
}

function dissent(request, opening) {
  const { cycle, entries, openObjections } = request;
  if (cycle === 1) {
    const answers = quoteFrom(opening);
    return reply("One file is one thing to lose, and nobody has said how it is backed up.", {
      stance: "disagree",
      answers,
      objections: [{
        entry: answers.entry,
        claim: answers.quote,
        condition: "Name a backup plan.",
      }],
    });
  }
  if (!openObjections.length) return agreeable(request);
  const turn = spoken(entries, "floor").findLast(({ by }) => by === opening.by);
  const cited = quoteFrom(turn ?? opening);
  return reply("A nightly copy answers my worry about backups, so I now agree.", {
    stance: "agree",
    answers: cited,
    concedes: [cited],
    resolves: openObjections,
  });
}
