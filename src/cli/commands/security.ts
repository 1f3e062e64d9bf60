import { read } from "../../client/client.ts";
import { scoreText, scoreTone } from "../../contract/scores.ts";
import { Refusal } from "../../rules/core/refusal.ts";
import type { Exposure } from "../../security/exposure.ts";
import type { Fix, LabRequest } from "../../security/lab.ts";
import type { LabResult, SecurityOverview } from "../../security/overview.ts";
import { type Command, command } from "../command.ts";
import { bold, dim, table, TONES } from "../terminal.ts";

const NAMES_SHOWN = 5;

const scored = (exposure: Exposure): string => TONES[scoreTone(exposure)](scoreText(exposure));

function findingLines({ findings, error }: Exposure): string[] {
  if (error) return [error];
  return findings.filter(({ state }) => state !== "closed").map(({ title, state, names }) => {
    const more = names.length > NAMES_SHOWN ? [`${names.length - NAMES_SHOWN} more`] : [];
    const named = names.length ? `: ${[...names.slice(0, NAMES_SHOWN), ...more].join(", ")}` : "";
    return `- ${state === "unknown" ? "Unknown: " : ""}${title}${named}`;
  });
}

function overviewText({ sandboxes, toolless, limit }: SecurityOverview): string {
  return [
    "Exposure from 0 to 100; lower is better. At talk, nothing runs.",
    ...sandboxes.map(({ name, users, levels }) =>
      [
        `${bold(name)} ${dim(`(${users.join(", ")})`)}`,
        ...levels.flatMap(({ label, words, exposure, refused }) => [
          `  ${label}: ${exposure ? scored(exposure) : "not measured"}${
            refused ? TONES.bad(", refused") : ""
          }`,
          ...[dim(words), ...exposure ? findingLines(exposure) : []].map((line) => `    ${line}`),
        ]),
      ].join("\n")
    ),
    toolless.length && `No tools at any level: ${toolless.join(", ")}.`,
    limit === null
      ? "No maximum is set. Set one with --max-score."
      : `A level that could score over ${limit} is refused.`,
  ].filter(Boolean).join("\n\n");
}

function labText({ exposure, before, recommendations }: LabResult): string {
  const was = before ? ` (the run before: ${scoreText(before)})` : "";
  const advice = recommendations.map(({ fix, title }) => [`--fix ${fix}`, title]);
  return [
    `${bold("Exposure")} ${scored(exposure)}${was}`,
    ...findingLines(exposure),
    ...advice.length ? ["", bold("Recommended"), table(advice)] : [],
  ].join("\n");
}

export const securityCommands: Command[] = [
  command({
    name: "security",
    summary: "Measure what each member can reach at each level",
    flags: {
      "max-score": { value: "N", help: "Refuse any level that scores more (0 to 100, or none)" },
    },
    async run(context, _, { "max-score": given }) {
      const { security } = await context.api();
      if (given !== undefined) {
        // Anything but digits goes as it is, for the server to refuse: NaN would travel as null.
        const limit = given === "none" ? null : /^\d+$/.test(given) ? +given : given;
        await read(security.limit.$put({ json: { limit: limit as number | null } }));
      }
      context.note("Measuring…");
      const overview = await read(security.measure.$post());
      context.result(overview, () => overviewText(overview));
    },
  }),
  command({
    name: "security lab",
    args: "[CONFIGURATION]",
    summary: "Measure a sandbox configuration, and compare it with the run before",
    details: "Without a name, lists the configurations.",
    flags: {
      image: { value: "IMAGE", help: "For the container configuration" },
      fix: { value: "FIX", repeatable: true, help: "Apply a recommendation" },
    },
    async run(context, [configuration], { image, fix }) {
      const { security } = await context.api();
      if (!configuration) {
        const { lab } = await read(security.$get());
        const rows = lab.configurations.map(({ name, title, lack }) => [name, title, lack ?? ""]);
        return context.result(lab, table(rows));
      }
      const json = { configuration, image, fixes: fix as Fix[] } as LabRequest;
      const result = await read(security.lab.$post({ json }));
      context.result(result, () => labText(result));
      return result.exposure.error ? 1 : 0;
    },
  }),
  command({
    name: "security agentsec",
    args: "[install]",
    summary: "Run agentsec-pack's probe inside a sandbox, or install it",
    details: "It is a separate tool that contacts outside hosts, so Moot asks first.",
    flags: {
      sandbox: { value: "NAME", choices: ["moot", "codex", "claude"], help: "Default: moot" },
      level: {
        value: "LEVEL",
        choices: ["read-only", "workspace-write", "full-access"],
        help: "Default: read-only",
      },
      network: { help: "With the network allowed" },
    },
    async run(context, [action], { sandbox = "moot", level = "read-only", network = false }) {
      const { security } = await context.api();
      if (action === "install") {
        context.confirm(`This installs ${(await read(security.$get())).agentsec.source}.`);
        const installed = await read(security.agentsec.install.$post());
        return context.result(installed, `Installed ${installed.path}.`);
      }
      if (action) throw new Refusal("invalid", "Usage: moot security agentsec [install]");
      const report = await context.confirming((confirmed) =>
        read(
          security.agentsec.run.$post({ json: { launcher: sandbox, level, network, confirmed } }),
        )
      );
      const rows = report.findings.map(({ severity, id, title }) => [severity, id, title]);
      context.result(report, `${bold(report.of)}: ${report.score} of 100\n${table(rows)}`);
    },
  }),
];
