import { read } from "../../client/client.ts";
import { describeGit, describeSandbox } from "../../contract/folder_words.ts";
import type { Inspection } from "../../contract/folders.ts";
import { Refusal } from "../../rules/core/refusal.ts";
import { type Command, command } from "../command.ts";
import { bold, dim, table, TONES } from "../terminal.ts";

function listed(title: string, paths: string[], more: number): string[] {
  const lines = [...paths, ...more ? [`and ${more} more`] : []].map((line) => `  ${line}`);
  return lines.length ? [[bold(title), ...lines].join("\n")] : [];
}

function describe(found: Inspection): string {
  const { path, git, files, withheld, secrets, documents, more, sandboxes } = found;
  const facts = [
    ["Folder", path],
    ["Git", describeGit(found)],
    ...git?.origin ? [["Origin", git.origin]] : [],
    ["Files", `${files.toLocaleString("en")} readable${withheld.length ? "" : ", none withheld"}`],
  ];
  const trials = sandboxes.map((one) => [
    one.name,
    one.level,
    one.problem ? TONES.bad("not on offer") : TONES.good("holds"),
    describeSandbox(one),
  ]);
  return [
    table(facts),
    ...listed(
      "Withheld from members (--include or full access lifts that)",
      withheld,
      more.withheld,
    ),
    ...listed("Secrets that members get a marker in place of", secrets, more.secrets),
    ...listed(
      "Documents that members can read only if you --attach them",
      documents,
      more.documents,
    ),
    [bold("Sandboxes"), table(trials, "  ")].join("\n"),
    ...new Set(sandboxes.flatMap(({ problem }) => problem ?? [])),
  ].join("\n\n");
}

export const workspaceCommands: Command[] = [
  command({
    name: "playbooks",
    args: "[NAME]",
    summary: "List the ready briefs for a review, or print one",
    details:
      "To use an edited one: moot playbooks bugs > brief.md, then moot review --playbook bugs --brief - < brief.md",
    needs: [],
    async run(context, [name]) {
      const { PLAYBOOKS } = await import("../../workspace/playbooks.ts");
      const rows = PLAYBOOKS.map(({ name, summary }) => [bold(name), summary]);
      if (name === undefined) return context.result(PLAYBOOKS, table(rows));
      const playbook = PLAYBOOKS.find((each) => each.name === name.toLowerCase());
      if (!playbook) {
        throw new Refusal("invalid", `There is no playbook "${name}". Run moot playbooks.`);
      }
      context.result(playbook, playbook.brief);
    },
  }),
  command({
    name: "inspect",
    args: "[PATH]",
    summary: "Show what members could reach in a folder, and test the sandboxes",
    details: "No model is called.",
    flags: {
      exclude: { value: "PATH", repeatable: true, help: "As for a review" },
      include: { value: "PATH", repeatable: true, help: "As for a review" },
    },
    async run(context, [folder = "."], { exclude, include }) {
      const json = { path: context.folder(folder), exclude, include };
      const found = await read((await context.api()).workspaces.inspect.$post({ json }));
      context.result(found, () => describe(found));
    },
  }),
  command({
    name: "clone",
    args: "URL",
    summary: "Clone a repository for review, or refresh its clone, and print the folder",
    details:
      'Takes an https address or GitHub\'s owner/name: moot review "$(moot clone owner/name)" --playbook bugs',
    flags: { branch: { value: "NAME", help: "A branch or tag, in a folder of its own" } },
    async run(context, [url], { branch }) {
      const cloned = await read(
        (await context.api()).workspaces.clone.$post({ json: { url, branch } }),
      );
      const news = `${cloned.message} ${
        cloned.head ? `It is at ${cloned.head.slice(0, 12)}.` : "It has no commits."
      }`;
      if (cloned.outcome === "kept") context.warn(news);
      else context.note(dim(news));
      context.result(cloned, cloned.path);
    },
  }),
];
