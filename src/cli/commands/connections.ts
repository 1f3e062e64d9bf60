import { read } from "../../client/client.ts";
import { effectsOfRemoving } from "../../contract/council_words.ts";
import type { ConnectionEdit, ConnectionView, SavedConnection } from "../../contract/connection.ts";
import { type Effort, EFFORTS } from "../../rules/core/levels.ts";
import { Refusal } from "../../rules/core/refusal.ts";
import type { Price } from "../../rules/core/seat.ts";
import { type Command, command, type Flags, type Values } from "../command.ts";
import type { Context } from "../context.ts";
import { askUnseen, keyFrom } from "../keys.ts";
import { PROVIDER_FLAGS, providerFrom, TYPE_FLAG } from "../provider_flags.ts";
import { bold, clip, dim, table, TONES } from "../terminal.ts";
import { discoveryCommands } from "./discovery.ts";

const CONNECTION_FLAGS = {
  ...TYPE_FLAG,
  name: { value: "NAME", help: "What you call it (its model)" },
  model: { value: "ID", help: "As `moot models` lists it; a coding CLI has its own default" },
  role: { value: "TEXT", help: "Its perspective: Builder, Skeptic… or any text" },
  ...PROVIDER_FLAGS,
  "clear-key": { help: "Do without the saved key" },
  context: { value: "TOKENS", help: "The model's context size, such as 8192 or 128k" },
  effort: { value: "EFFORT", help: `How hard it thinks: ${EFFORTS.join(", ")} (its default)` },
  images: {
    value: "WHETHER",
    choices: ["yes", "no", "auto"],
    help: "Whether it can see images (auto)",
  },
  price: { value: "IN,OUT[,CACHED]", help: "Dollars for a million tokens" },
} as const satisfies Flags;

/** An empty value clears the field. */
function parsed<T>(given: string | undefined, parse: (text: string) => T): T | null | undefined {
  return given === undefined ? undefined : given.trim() ? parse(given.trim()) : null;
}

function contextFrom(text: string): number {
  const [, digits, unit] = text.replace(/[,_]/g, "").match(/^(\d+)([km]?)$/i) ?? [];
  if (digits) return Number(digits) * ({ k: 1e3, m: 1e6 }[unit.toLowerCase()] ?? 1);
  throw new Refusal("invalid", `--context takes a number of tokens, such as 8192, not "${text}".`);
}

function effortFrom(text: string): Effort | null {
  const effort = EFFORTS.find((each) => each === text.toLowerCase());
  if (effort || text.toLowerCase() === "default") return effort ?? null;
  throw new Refusal("invalid", `--effort takes default, ${EFFORTS.join(", ")}, not "${text}".`);
}

function priceFrom(text: string): Price {
  const parts = text.split(/[,/]/).map((part) => part.trim().replace(/^\$/, ""));
  const [input, output, cachedInput = input] = text === "0" ? [0, 0] : parts.map(Number);
  const plain = parts.every((part) => /^(\d+\.?\d*|\.\d+)$/.test(part));
  if (plain && output !== undefined && parts.length <= 3) {
    return { input, cachedInput, cacheWrite: input, output };
  }
  const advice = "--price takes dollars for a million tokens in and out, such as 3,15";
  throw new Refusal("invalid", `${advice}, not "${text}".`);
}

async function editFrom(flags: Values<typeof CONNECTION_FLAGS>): Promise<ConnectionEdit> {
  const key = await keyFrom(flags);
  if (key && flags["clear-key"]) {
    throw new Refusal("invalid", "Give a new key or --clear-key, not both.");
  }
  return {
    ...providerFrom(flags.type, flags),
    name: flags.name,
    model: parsed(flags.model, String),
    perspective: flags.role,
    contextTokens: parsed(flags.context, contextFrom),
    effort: parsed(flags.effort, effortFrom),
    images: parsed(flags.images, (text) => text === "auto" ? null : text === "yes"),
    price: parsed(flags.price, priceFrom),
    key: flags["clear-key"] ? null : key,
  };
}

/** On a terminal, asks for a key that the connection would otherwise lack. */
async function promptedKey(context: Context, edit: ConnectionEdit): Promise<string | undefined> {
  const { type, model, key, preset, baseUrl } = edit;
  if (key || !type || !model || !context.interactive || context.flags.yes) return key ?? undefined;
  const { lacksKey, providerLabel } = await import("../../connections/endpoint.ts");
  const provider = { type, preset: preset ?? undefined, baseUrl: baseUrl ?? undefined };
  if (!lacksKey(provider)) return undefined;
  return askUnseen(`Key for ${providerLabel(provider)} (Enter to skip): `).trim() || undefined;
}

function reportSaved(context: Context, verb: string, saved: SavedConnection): void {
  const { name, model, provider, warnings } = saved;
  context.result(saved, `${verb} "${name}": ${provider}, ${model ?? "its default model"}.`);
  for (const warning of warnings) context.warn(`${TONES.warn("Warning:")} ${warning}`);
}

function connectionTable(connections: ConnectionView[]): string {
  const rows = connections.map(({ name, provider, model, perspective, ready }) => [
    bold(name),
    provider,
    model ?? dim("default"),
    clip(perspective, 24),
    ready ? TONES.good("ready") : TONES.bad("not ready"),
  ]);
  const problems = connections.flatMap(({ problem }) => problem ? [`\n${problem}`] : []);
  const heading = ["NAME", "PROVIDER", "MODEL", "PERSPECTIVE", "STATE"].map(dim);
  return [table([heading, ...rows]), ...problems].join("\n");
}

const MARKS = { passed: TONES.good("✓"), failed: TONES.bad("✗"), skipped: dim("-") };

export const connectionCommands: Command[] = [
  command({
    name: "connections",
    summary: "List the connections, and whether each is ready",
    async run(context) {
      const api = await context.api();
      const all = await read(api.connections.$get({ query: { refresh: "true" } }));
      const none = "No connections yet. Run `moot connections discover` or `moot connections add`.";
      context.result(all, all.length ? connectionTable(all) : none);
    },
  }),
  command({
    name: "connections add",
    summary: "Add a model",
    details: [
      "moot connections add --type anthropic --model claude-sonnet-5-5 --role Skeptic",
      "moot connections add --preset ollama --model qwen3:8b",
    ].join("\n"),
    flags: {
      ...CONNECTION_FLAGS,
      like: { value: "CONNECTION", help: "Use its type, address, saved key and headers" },
    },
    async run(context, _, flags) {
      const edit = await editFrom(flags);
      const json = {
        ...edit,
        like: flags.like,
        key: flags.like ? edit.key : await promptedKey(context, edit),
      };
      reportSaved(context, "Added", await read((await context.api()).connections.$post({ json })));
    },
  }),
  command({
    name: "connections edit",
    args: "CONNECTION",
    summary: "Change a connection; an empty value clears a field",
    flags: CONNECTION_FLAGS,
    async run(context, [name], flags) {
      const json = await editFrom(flags);
      if (Object.values(json).every((value) => value === undefined)) {
        throw new Refusal("invalid", "Say what to change. See moot connections edit --help.");
      }
      const { connections } = await context.api();
      reportSaved(
        context,
        "Saved",
        await read(connections[":name"].$patch({ param: { name }, json })),
      );
    },
  }),
  command({
    name: "connections test",
    args: "[CONNECTION]",
    summary: "Make one small call, and report on reach, key and reply",
    details: "Flags describe a connection to try, or changes to a saved one. They are not saved.",
    flags: CONNECTION_FLAGS,
    async run(context, [name], flags) {
      const json = await editFrom(flags);
      if (!name && !json.type && !json.preset) {
        throw new Refusal("invalid", "Name a connection, or describe one with --type and --model.");
      }
      const { connections } = await context.api();
      const report = await read(
        name
          ? connections[":name"].test.$post({ param: { name }, json })
          : connections.test.$post({ json }),
      );
      const rows = report.stages.map(({ stage, status, detail }) => [MARKS[status], stage, detail]);
      context.result(report, table(rows));
      if (!report.ok) context.note("`moot calls` lists what was sent and answered.");
      return report.ok ? 0 : 1;
    },
  }),
  command({
    name: "connections remove",
    args: "CONNECTION",
    summary: "Remove a connection and its saved key",
    async run(context, [query]) {
      const api = await context.api();
      const { id, name } = await read(api.connections[":name"].$get({ param: { name: query } }));
      const effects = effectsOfRemoving(id, await read(api.councils.$get()));
      context.confirm([`This removes "${name}" and any key saved for it.`, ...effects].join(" "));
      const removed = await read(api.connections[":name"].$delete({ param: { name: id } }));
      context.result(removed, `Removed "${name}".`);
    },
  }),
  ...discoveryCommands,
];
