// `hermes -z` takes its message only as an argument, which other users see in the process list. So
// that one is fixed, and a plugin in the private home adds the real one by the `pre_llm_call` hook.
import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Workdir } from "../cli/program.ts";

const NAME = "moot-prompt";
const FOLDER = `plugins/${NAME}`;

const CODE = `from pathlib import Path

HERE = Path(__file__).parent

def add_prompt(**_):
    prompt = (HERE / "prompt.txt").read_bytes().decode("utf-8")
    (HERE / "taken").touch()
    return {"context": prompt}

def register(ctx):
    ctx.register_hook("pre_llm_call", add_prompt)
`;

export const FIXED_MESSAGE = "The record follows, and then your step.";

/** With `output_spill` on, Hermes keeps only the two ends of a long text. */
export const PLUGIN_SETTINGS = {
  plugins: { enabled: [NAME] },
  hooks: { output_spill: { enabled: false } },
};

export async function writePromptPlugin(home: Workdir, prompt: string): Promise<void> {
  await home.folder(FOLDER);
  await home.file(`${FOLDER}/plugin.yaml`, `name: ${NAME}\n`);
  await home.file(`${FOLDER}/__init__.py`, CODE);
  await home.file(`${FOLDER}/prompt.txt`, prompt);
}

/** Hermes goes on without a plugin that fails, and the model then answers a prompt it never had. */
export const promptWasTaken = (home: Workdir): boolean =>
  existsSync(join(home.root, FOLDER, "taken"));
