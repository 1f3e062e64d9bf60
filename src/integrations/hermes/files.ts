// The owner's config.yaml and the council skill.
import { dirname, join } from "node:path";
import { type Document, isMap, parseDocument } from "yaml";
import { ifMissing } from "../../lib/errors.ts";
import { COUNCIL_SKILL, SKILL_NAME } from "../../members/hermes/skill.ts";
import { Refusal } from "../../rules/core/refusal.ts";
import { makeFolder, replaceFile } from "../../store/files.ts";

export interface Weight {
  juror: string;
  topic: string;
  multiplier: number;
}

/** Providers whose names start with this are Moot's, to replace or remove. */
export const OURS = "moot-";
const DEFAULT_CAP = 2200;

const textOf = async (file: string): Promise<string> =>
  await Deno.readTextFile(file).catch(ifMissing) ?? "";

/** Writes only a change, and through a link, as dotfiles are often linked into place. */
export async function editHermesFile(
  file: string,
  change: (text: string) => string,
): Promise<void> {
  const before = await textOf(file);
  const after = change(before);
  if (after === before) return;
  await makeFolder(dirname(file));
  await replaceFile(await Deno.realPath(file).catch(ifMissing) ?? file, after);
}

function parseConfig(home: string, text: string): Document {
  // Python reads YAML 1.1, where `off` is not a string.
  const config = parseDocument(text, { version: "1.1", uniqueKeys: false });
  const [error] = config.errors;
  if (!error && (isMap(config.contents) || !config.toJS())) return config;
  const cause = error?.message.split(/:?\n/)[0] ?? "it holds no settings";
  const file = join(home, "config.yaml");
  throw new Refusal("invalid", `${file} cannot be read: ${cause}. Mend it and try again.`);
}

export async function memoryCap(home: string): Promise<number> {
  const config = parseConfig(home, await textOf(join(home, "config.yaml")));
  return Number(config.toJS()?.memory?.memory_char_limit) || DEFAULT_CAP;
}

/** Makes these Moot's only providers. The owner's settings and comments stay. */
export function setProviders(home: string, providers: Record<string, object>): Promise<void> {
  return editHermesFile(join(home, "config.yaml"), (text) => {
    const config = parseConfig(home, text);
    if (!isMap(config.contents)) config.contents = config.createNode({});
    if (!isMap(config.get("providers"))) config.set("providers", config.createNode({}));
    for (const name of Object.keys(config.toJS().providers)) {
      if (name.startsWith(OURS) && !providers[name]) config.deleteIn(["providers", name]);
    }
    for (const [name, entry] of Object.entries(providers)) config.setIn(["providers", name], entry);
    return config.toString({ lineWidth: 0 });
  });
}

export const skillFolder = (home: string): string => join(home, "skills", SKILL_NAME);

export function writeSkill(home: string, weights: Weight[]): Promise<void> {
  const rules = weights.map(({ juror, topic, multiplier }) =>
    `- ${juror} | ${topic} | ${multiplier}`.replace(/\s+/g, " ")
  );
  const section = [
    "## Weights",
    "Moot keeps this file in step with `moot weights`; edits here are lost. A juror weighs 1, " +
    "unless a rule (juror | topic | multiplier) says otherwise. Moot applies them itself.",
    rules.join("\n") || "There are no rules yet.",
  ];
  const text = `${[COUNCIL_SKILL.trim(), ...section].join("\n\n")}\n`;
  return editHermesFile(join(skillFolder(home), "SKILL.md"), () => text);
}
