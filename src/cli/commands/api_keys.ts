import { read } from "../../client/client.ts";
import { type Command, command } from "../command.ts";
import { dayAndTime, table } from "../terminal.ts";

export const apiKeyCommands: Command[] = [
  command({
    name: "keys",
    summary: "List the keys with which tools use a council as a model",
    async run(context) {
      const { keys, baseUrl } = await read((await context.api()).keys.$get());
      const rows = keys.map(({ name, createdAt }) => [name, dayAndTime(createdAt)]);
      const list = rows.length
        ? table([["Name", "Made"], ...rows])
        : "There are no keys. Make one with `moot keys add NAME`.";
      context.result(
        keys.map((key) => ({ ...key, baseUrl })),
        baseUrl ? `${list}\n\nBase URL: ${baseUrl}` : list,
      );
    },
  }),
  command({
    name: "keys add",
    args: "NAME",
    summary: "Make a key for a tool that speaks OpenAI's API; it is shown once",
    async run(context, [name]) {
      const added = await read((await context.api()).keys.$post({ json: { name } }));
      context.result(added, added.key);
      context.note(
        `Copy the key now: it is not shown again. Give the tool the base URL ${added.baseUrl}, ` +
          "and a council's name as the model. While there is a key, the server does not end when idle.",
      );
    },
  }),
  command({
    name: "keys remove",
    args: "NAME",
    summary: "Remove a key, and stop the meetings that wait on it",
    async run(context, [name]) {
      const { keys } = await context.api();
      const removed = await read(keys[":name"].$delete({ param: { name } }));
      context.result(removed, `Removed the key "${removed.name}".`);
    },
  }),
];
