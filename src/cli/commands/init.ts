import { CONFIG_NAMES } from "../../contract/project_words.ts";
import { messageOf } from "../../lib/errors.ts";
import { Refusal } from "../../rules/core/refusal.ts";
import { type Command, command } from "../command.ts";
import template from "../../../data/moot.yaml" with { type: "text" };

export const initCommand: Command = command({
  name: "init",
  args: "[PATH]",
  summary: "Write a commented .moot.yaml in the repository's root",
  details: "It never overwrites one.",
  needs: ["read", "write", "env", "sys"],
  async run(context, [folder = "."]) {
    const { join, resolve } = await import("node:path");
    const { existingFolder, nearestGitFolder } = await import("../../workspace/paths.ts");
    const start = await existingFolder(resolve(folder));
    const root = nearestGitFolder(start) ?? start;
    const paths = CONFIG_NAMES.map((name) => join(root, name));
    for (const path of paths) {
      if (!await Deno.lstat(path).catch(() => null)) continue;
      throw new Refusal("conflict", `${path} is there already, and stays as it is.`);
    }
    const [path] = paths;
    await Deno.writeTextFile(path, template, { createNew: true }).catch((error) => {
      throw new Refusal("invalid", `Cannot write ${path}: ${messageOf(error)}`);
    });
    const next = "Edit it, and commit it: a change is reviewed under its base's copy.";
    context.result({ path }, `Wrote ${path}. ${next}`);
  },
});
