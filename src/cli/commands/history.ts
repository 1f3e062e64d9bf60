import { read } from "../../client/client.ts";
import type { Removals, Summary } from "../../contract/history_responses.ts";
import type { Keep, LabelChange } from "../../contract/history_requests.ts";
import { plural } from "../../lib/format.ts";
import { Refusal } from "../../rules/core/refusal.ts";
import { type Command, command } from "../command.ts";
import type { Context } from "../context.ts";
import { labelsOf, listText, recallText, retentionText } from "../history_text.ts";
import { clip } from "../terminal.ts";

const LISTED_AT_FIRST = 50;

const LABEL_FLAGS = {
  project: { value: "NAME", help: 'Its project; "" takes it out of one' },
  tag: { value: "TAG", repeatable: true, help: "Add a tag" },
  untag: { value: "TAG", repeatable: true, help: "Remove a tag" },
} as const;

const named = ({ id, title }: Summary): string => `${id} "${clip(title, 60)}"`;

/** Names the meetings that retention would delete, before asking. */
function warning<T>(context: Context, request: (confirmed: boolean) => Promise<T>): Promise<T> {
  return context.confirming((confirmed) =>
    request(confirmed).catch((error) => {
      if (error instanceof Refusal && error.code === "needs-confirmation") {
        const { count, first } = error.details as Removals;
        const rest = count > first.length ? [`and ${count - first.length} more`] : [];
        context.note(["Over the limit:", ...first.map(named), ...rest].join("\n  "));
      }
      throw error;
    })
  );
}

async function relabel(context: Context, id: string, change: LabelChange, done: string) {
  const { labels } = (await context.api()).meetings[":id"];
  const summary = await warning(
    context,
    (confirmed) => read(labels.$patch({ param: { id }, json: { ...change, confirmed } })),
  );
  context.result(summary, `${done} ${named(summary)}  ${labelsOf(summary)}`.trimEnd());
}

const setting = (name: string, summary: string, change: LabelChange, done: string): Command =>
  command({
    name,
    args: "ID",
    summary,
    run: (context, [id]) => relabel(context, id, change, done),
  });

function keepFrom(text: string): Keep {
  // The server says what is wrong with anything else.
  return /^\d+$/.test(text) ? Number(text) : text.toLowerCase() as Keep;
}

export const historyCommands: Command[] = [
  command({
    name: "list",
    summary: "List or search meetings and juries",
    details: `Every word or "quoted phrase" must occur: moot list --search 'postgres "write load"'`,
    flags: {
      search: { value: "TEXT", help: "Only those with this text, in any case" },
      tag: { value: "TAG", repeatable: true, help: "Only those with this tag" },
      project: { value: "NAME", help: "Only those in this project" },
      archived: { help: "Only the archive, which a search covers anyway" },
      limit: { value: "N", number: true, help: `How many (${LISTED_AT_FIRST}; all with --json)` },
    },
    async run(context, _, { search, tag, project, archived, limit }) {
      limit ??= context.flags.json ? Number.MAX_SAFE_INTEGER : LISTED_AT_FIRST;
      const query = {
        search,
        tag,
        project,
        archived: archived ? "true" : undefined,
        limit: `${limit}`,
      };
      const { meetings, more, unsearched } = await read(
        (await context.api()).meetings.$get({ query }),
      );
      context.result(meetings, () => meetings.length ? listText(meetings) : "");
      if (more) context.note("There are more. Raise --limit, or narrow the list with --search.");
      else if (!meetings.length && !context.flags.json) {
        const narrowed = search || tag || project || archived;
        context.note(narrowed ? "Nothing matches." : 'No meetings yet. Try: moot ask "…"');
      }
      if (unsearched) {
        context.warn(
          `The index is being rebuilt: ${plural(unsearched, "meeting")} not searched yet.`,
        );
      }
    },
  }),
  command({
    name: "recall",
    args: "WORDS...",
    summary: "Find what was decided, in meetings and juries",
    async run(context, words) {
      const query = { words: words.join(" ") };
      const found = await read((await context.api()).recall.$get({ query }));
      context.result(found, await recallText(found));
      if (!found.length) context.note("No finished meeting or jury has those words.");
    },
  }),
  command({
    name: "rename",
    args: "ID NAME",
    summary: 'Name a meeting; "" restores its brief as the label',
    run: (context, [id, name]) => relabel(context, id, { name }, "Renamed"),
  }),
  command({
    name: "pin",
    args: "ID",
    summary: "List a meeting first, and keep it from being deleted",
    flags: LABEL_FLAGS,
    run: (context, [id], { project, tag: addTags, untag: removeTags }) =>
      relabel(context, id, { pinned: true, project, addTags, removeTags }, "Pinned"),
  }),
  setting("unpin", "Take a meeting's pin away", { pinned: false }, "Unpinned"),
  command({
    name: "tag",
    args: "ID",
    summary: "Give a meeting tags or a project",
    flags: LABEL_FLAGS,
    run(context, [id], { project, tag: addTags, untag: removeTags }) {
      if (project === undefined && !addTags && !removeTags) {
        throw new Refusal("invalid", "Say what to change, with --tag, --untag or --project.");
      }
      return relabel(context, id, { project, addTags, removeTags }, "Labelled");
    },
  }),
  setting("archive", "Move a stopped meeting to the archive", { archived: true }, "Archived"),
  setting("unarchive", "Bring a meeting back from the archive", { archived: false }, "Unarchived"),
  command({
    name: "delete",
    args: "ID",
    summary: "Delete a stopped, unpinned meeting for good",
    async run(context, [prefix]) {
      const meeting = (await context.api()).meetings[":id"];
      const deletion = await read(meeting.deletion.$get({ param: { id: prefix } }));
      const { id, title, goes, stays } = deletion;
      const items = goes.map((line) => `  - ${line}`);
      context.note([`Deleting ${id} "${clip(title, 60)}" removes:`, ...items, ...stays].join("\n"));
      context.confirm("Deleting cannot be undone.");
      await read(meeting.$delete({ param: { id } }));
      context.result({ ...deletion, deleted: true }, `Deleted ${id}.`);
    },
  }),
  command({
    name: "settings",
    summary: "Show the space used, or choose how many meetings to keep",
    flags: { keep: { value: "N|max|all", help: "A number, as many as fit, or all (the default)" } },
    async run(context, _, { keep }) {
      const { settings } = await context.api();
      const retention = keep === undefined ? await read(settings.$get()) : await warning(
        context,
        (confirmed) => read(settings.$put({ json: { keep: keepFrom(keep), confirmed } })),
      );
      context.result(retention, () => retentionText(retention));
    },
  }),
];
