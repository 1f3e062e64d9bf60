// Reads Moot's prompt as a model would.
const lastMatch = (text, pattern) => [...text.matchAll(pattern)].at(-1)?.[1];
const numberIn = (text, pattern) => Number(lastMatch(text, pattern)) || undefined;

export function readPrompt(text) {
  const entries = [...text.matchAll(/^<entry (id="e\d+"[^>]*)>(.*?)<\/entry>/gms)].map((match) => ({
    ...Object.fromEntries([...match[1].matchAll(/(\w+)="([^"]*)"/g)].map((pair) => pair.slice(1))),
    text: match[2].trim(),
  }));
  return {
    step: lastMatch(text, /^Step: ([\w-]+)/gm),
    seat: lastMatch(text, /^You are (?:Member|Juror) ([A-Z])\b/gm),
    cycle: numberIn(text, /^Cycle: (\d+)/gm),
    candidate: numberIn(text, /^Candidate: (\d+)/gm),
    openObjections: lastMatch(text, /^Your open objections: (.*)/gm)?.match(/\bo\d+/g) ?? [],
    entries,
    review: /^You are one of several AI models that review code/m.test(text),
    ruleOn: lastMatch(text, /^Rule on: (.*)/gm)?.split(", ") ?? [],
    answerFor: lastMatch(text, /^Answer for: (.*)/gm)?.split(", ") ?? [],
    findings: [...text.matchAll(/^<finding id="(f\d+)" by="([^"]*)">\n(.*?)<\/finding>/gms)]
      .map(([, id, by, body]) => ({ id, by, title: body.split("\n")[0], text: body })),
  };
}
