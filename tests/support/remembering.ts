// A branch with one large new file, in which members find a true fault and a false one.
import { reviewing } from "../workspace/reviewing.ts";
import { reply, rulingsOf } from "./fake_provider/mod.ts";
import { numberedLine, numberedSource } from "./large_change.ts";

export const FAULT = "export const taxed = (price) => price * 20;";
export const MENDED = "export const taxed = (price) => price * 1.2;";
export const SOUND = numberedLine("fee", 40);

export const rates = (line, lines = 1500) =>
  `${numberedSource("rate", lines)}${line}\n${numberedSource("fee", lines)}`;

const inRates = (title, line, quote) => ({
  title,
  severity: "high",
  file: "src/rates.js",
  line,
  quote,
});
export const TRUE_FINDING = inRates("Tax multiplies the price by twenty", 1501, FAULT);
export const FALSE_FINDING = inRates("The rate is never read", 1541, SOUND);

/** Member A raises each of `findings` whose line it is sent. `rule` may give a ruling's fields. */
export const finder = (findings, rule = () => ({})) => (request) => {
  const { step, seat, text } = request;
  if (step === "opening" && seat === "A") {
    return reply("I read it.", {
      findings: findings.filter(({ quote }) => text.includes(`+${quote}`)),
    });
  }
  if (step !== "floor") return;
  const fixed = (id) => id === "f1" && text.includes(`+${MENDED}`) && { ruling: "refute" };
  const rulings = rulingsOf(request).map((ruling) => (
    { ...ruling, ...fixed(ruling.finding), ...rule(ruling.finding, request) }
  ));
  return reply("I checked.", { rulings });
};

/** Use with `await using`. Set `script` to change the members. `again` also gives what was `sent`. */
export async function remembering(lines) {
  const council = await reviewing((request) => council.script(request));
  const { repo, provider } = council;
  const commit = (files) => {
    repo.write(files);
    repo.git("add", "-A");
    repo.git("commit", "-qm", "Work on the rates");
  };
  repo.git("checkout", "-q", "--", ".");
  repo.git("checkout", "-qb", "rates");
  commit({ "src/rates.js": rates(FAULT, lines), "src/fee.js": "export const FEE = 25;\n" });
  async function again(...flags) {
    const before = provider.requests.length;
    const result = await council.run("review", "--base", "main", "--floor", "auto", ...flags);
    return { ...result, sent: provider.requests.slice(before).map(({ text }) => text).join("\n") };
  }
  return Object.assign(council, { script: finder([TRUE_FINDING, FALSE_FINDING]), commit, again });
}
