import { read } from "../../client/client.ts";
import type { CouncilView } from "../../contract/council.ts";
import { councilIn } from "../../contract/council_file.ts";
import { SETTING_GROUPS } from "../../contract/setting_groups.ts";
import { messageOf } from "../../lib/errors.ts";
import { escapedJson } from "../../lib/text.ts";
import { Refusal } from "../../rules/core/refusal.ts";
import { COUNCIL_KEYS } from "../../rules/core/setting_keys.ts";
import { type Command, command } from "../command.ts";
import { decode, textFrom } from "../input.ts";
import { flagsFor, membersFrom, SEAT_FLAGS, settingsFrom } from "../settings_flags.ts";
import { bold, clip, dim, TONES } from "../terminal.ts";

function describe(council: CouncilView): string {
  const { name, names, members, removed, summary } = council;
  const seats = names.map((name, position) => {
    const { perspective } = members[position];
    const gone = removed.includes(name) ? TONES.bad(" (removed)") : "";
    return `${name}${perspective ? ` as ${clip(perspective, 24)}` : ""}${gone}`;
  });
  return [
    `${bold(name)}${council.default ? " (default)" : ""}`,
    `  ${seats.join(", ")}`,
    ...summary.length ? [`  ${dim(summary.join(", "))}`] : [],
  ].join("\n");
}

const NO_DEFAULT =
  "There is no default council, so meetings and juries seat the ready connections.";

export const councilCommands: Command[] = [
  command({
    name: "councils",
    summary: "List the saved councils",
    async run(context) {
      const councils = await read((await context.api()).councils.$get());
      const none = "No saved councils. Run `moot councils save NAME --members A,B`.";
      context.result(councils, councils.map(describe).join("\n\n") || none);
    },
  }),
  command({
    name: "councils save",
    args: "NAME",
    summary: "Save members and settings under a name",
    details: [
      'moot councils save Review --members "Codex=Builder,Claude=Skeptic" --cycles 3',
      "moot councils save Again --from 3fa9 --without limits",
    ].join("\n"),
    flags: {
      members: SEAT_FLAGS.members,
      from: { value: "ID", help: "Take a meeting's or jury's members and settings" },
      without: {
        value: "A,B",
        repeatable: true,
        help: `Leave out members, or ${Object.keys(SETTING_GROUPS).join(", ")}, jury`,
      },
      replace: { help: "Change a saved council; what is not given stays" },
      ...flagsFor(COUNCIL_KEYS),
      judge: { value: "CONNECTION", help: "In a jury: who groups the positions and sums up" },
      debate: { negatable: true, help: "In a jury: hold a second round when it is split" },
      via: { value: "hermes", choices: ["hermes"], help: "In a jury: route through Hermes Agent" },
    },
    async run(context, [name], flags) {
      const { from, replace, judge, debate, via } = flags;
      const json = {
        name,
        from,
        replace,
        members: membersFrom(flags.members),
        without: flags.without?.flatMap((list) => list.split(",")).filter((word) => word.trim()),
        settings: settingsFrom(flags),
        jury: { judge, debate, via },
      };
      const saved = await read((await context.api()).councils.$post({ json }));
      context.result(saved, `Saved ${describe(saved)}`);
    },
  }),
  command({
    name: "councils export",
    args: "COUNCIL",
    summary: "Print a council for a team to share, without keys or header values",
    details: "moot councils export Review > council.json",
    async run(context, [name]) {
      const council = (await context.api()).councils[":name"];
      const shared = await read(council.export.$get({ param: { name } }));
      context.result(shared, escapedJson(shared, 2));
    },
  }),
  command({
    name: "councils import",
    args: "FILE",
    summary: "Save a shared council, and add the connections that it lacks",
    details:
      "It changes no connection of yours, and asks before adding an address. - is standard input.",
    flags: {
      name: { value: "NAME", help: "Save it under this name" },
      replace: { help: "Overwrite a council of that name; limits that the file lacks stay" },
    },
    async run(context, [file], { name, replace }) {
      const text = file === "-"
        ? await textFrom(file)
        : await Deno.readFile(file).then(decode, (error) => {
          throw new Refusal("invalid", `Cannot read ${file}: ${messageOf(error)}`);
        });
      const council = councilIn(text);
      const { councils } = await context.api();
      const imported = await context.confirming((confirmed) =>
        read(councils.import.$post({ json: { council, name, replace, confirmed } }))
      );
      const added = imported.added.length ? `\nNew connections: ${imported.added.join(", ")}` : "";
      context.result(imported, `Imported ${describe(imported.council)}${added}`);
      for (const warning of imported.warnings) context.warn(warning);
    },
  }),
  command({
    name: "councils rename",
    args: "COUNCIL NAME",
    summary: "Rename a council",
    async run(context, [query, name]) {
      const { councils } = await context.api();
      const renamed = await read(
        councils[":name"].$patch({ param: { name: query }, json: { name } }),
      );
      context.result(renamed, `Renamed to "${renamed.name}".`);
    },
  }),
  command({
    name: "councils remove",
    args: "COUNCIL",
    summary: "Remove a council; its connections stay",
    async run(context, [query]) {
      const council = (await context.api()).councils[":name"];
      const { id, name } = await read(council.$get({ param: { name: query } }));
      context.confirm(`This removes the council "${name}". Its connections stay.`);
      context.result(await read(council.$delete({ param: { name: id } })), `Removed "${name}".`);
    },
  }),
  command({
    name: "councils default",
    args: "[COUNCIL]",
    summary: "Show or choose the council that sits when none is named",
    flags: { clear: { help: "Go back to seating the ready connections" } },
    async run(context, [query], { clear }) {
      if (query && clear) throw new Refusal("invalid", "Name a council or give --clear, not both.");
      const { councils } = await context.api();
      const chosen = query !== undefined || clear
        ? await read(councils.default.$put({ json: { council: query ?? null } }))
        : (await read(councils.$get())).find((council) => council.default) ?? null;
      context.result(chosen, chosen ? describe(chosen) : NO_DEFAULT);
    },
  }),
];
