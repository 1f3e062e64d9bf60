// Finding out what there is: providers at hand, their models, and what is missing.
import { type Client, read } from "../../client/client.ts";
import type { ConnectionInput, ListedModel } from "../../contract/connection.ts";
import { describePriceUpdate } from "../../contract/price_words.ts";
import { VENDORS } from "../../members/api/vendors.ts";
import { Refusal } from "../../rules/core/refusal.ts";
import { type Command, command, type Values } from "../command.ts";
import type { Context } from "../context.ts";
import { keyFrom, readEnvFile } from "../keys.ts";
import { TO_RESTART } from "../permissions.ts";
import { KINDS, PROVIDER_FLAGS, providerFrom } from "../provider_flags.ts";
import { bold, dim, table, TONES } from "../terminal.ts";

const KEY_VARIABLES = Object.values(VENDORS).flatMap(({ keyVariable }) => keyVariable ?? []);

/** Vendors' keys, by variable. Nothing else in the file is kept. */
async function keysIn(file: string): Promise<Record<string, string>> {
  const all = await readEnvFile(file);
  const keys = KEY_VARIABLES.flatMap((name) => all[name]?.trim() ? [[name, all[name]]] : []);
  if (keys.length) return Object.fromEntries(keys);
  throw new Refusal("invalid", `${file} sets none of ${KEY_VARIABLES.join(", ")}.`);
}

/** A connection of exactly that name comes before a type, unless the flags describe a provider. */
async function sourceFrom(
  api: Client,
  word: string,
  flags: Values<typeof PROVIDER_FLAGS>,
): Promise<ConnectionInput> {
  const kind = word.toLowerCase();
  const isSaved = async () =>
    (await read(api.connections.$get({ query: {} }))).some(({ name }) =>
      name.toLowerCase() === kind
    );
  const isKind = KINDS.includes(kind) && (flags["base-url"] || flags.preset || !await isSaved());
  return isKind ? providerFrom(kind, flags) : { ...providerFrom(undefined, flags), like: word };
}

function modelRow({ id, label, contextTokens, price, created }: ListedModel): string[] {
  return [
    id,
    contextTokens?.toLocaleString("en") ?? "",
    price ? `$${price.input} / $${price.output}` : "",
    created ? new Date(created).toISOString().slice(0, 10) : "",
    label && label !== id ? dim(label) : "",
  ];
}

/** Columns that the provider left empty are left out. */
function modelTable(models: ListedModel[]): string {
  const rows = models.map(modelRow);
  const heading = ["MODEL", "CONTEXT", "IN / OUT PER MILLION", "DATE", "NAME"].map(dim);
  const filled = (_: string, at: number) => rows.some((row) => row[at]);
  return table([heading, ...rows].map((row) => row.filter(filled)));
}

/** What `models --refresh` does when it is given no provider. */
async function onlyUpdatePrices(context: Context): Promise<number> {
  const update = await read((await context.api()).prices.update.$post());
  context.result(update, describePriceUpdate(update));
  return update.problem ? 1 : 0;
}

const MARKS = { ok: TONES.good("✓"), absent: dim("-"), problem: TONES.bad("✗") };

export const discoveryCommands: Command[] = [
  command({
    name: "connections discover",
    summary: "Find keys and local servers, and offer to add them",
    details: "Installed CLIs need no adding. An OpenRouter key gives a council of free models.",
    flags: {
      "local": { help: "Look for Ollama, LM Studio, vLLM and llama.cpp on their usual ports" },
      "env-file": { value: "FILE", help: "Save vendors' keys from this file, encrypted" },
    },
    keeps: TO_RESTART,
    async run(context, _, { local, "env-file": file }) {
      const keys = file === undefined ? {} : await keysIn(file);
      const variables = KEY_VARIABLES.filter((name) => keys[name] || Deno.env.get(name)?.trim());
      const api = await context.api();
      const found = await read(api.discovery.$post({ json: { local, variables } }));
      const chosen = found.filter(({ label, source }) =>
        context.agrees(`Add ${label} (${source})?`)
      );
      const providers = chosen.map(({ provider, source }) => ({ ...provider, key: keys[source] }));
      const added = providers.length
        ? await context.withKeys((api) => read(api.discovery.adopt.$post({ json: { providers } })))
        : { connections: [], council: null, warnings: [] };
      const all = await read(
        (await context.api()).connections.$get({ query: { refresh: "true" } }),
      );
      const ready = all.filter(({ ready }) => ready).map(({ name }) => name);
      const left = found.filter((offer) => !chosen.includes(offer));
      const lines = [
        ...added.connections.map(({ name, provider }) => `Added "${name}" (${provider}).`),
        added.council && `Saved the council "${added.council}".`,
        ...left.map(({ label, source }) => `Found ${label} (${source}). Add --yes to use it.`),
        !found.length &&
        `Nothing new was found.${local ? "" : " Add --local to look for local servers."}`,
        ready.length && `Ready: ${ready.join(", ")}.`,
      ];
      context.result({ found, ...added, ready }, lines.filter(Boolean).join("\n"));
      for (const warning of added.warnings) context.warn(`${TONES.warn("Warning:")} ${warning}`);
    },
  }),
  command({
    name: "models",
    args: "[TYPE-OR-CONNECTION]",
    summary: "List a provider's models, newest first",
    flags: {
      refresh: { help: "Ask the provider again, and download the newest prices" },
      all: { help: "Include embedding, speech, image and moderation models" },
      ...PROVIDER_FLAGS,
    },
    keeps: TO_RESTART,
    async run(context, [word], flags) {
      const { refresh, all } = flags;
      if (!word && refresh) return await onlyUpdatePrices(context);
      if (!word) throw new Refusal("invalid", "Name a type or a connection: moot models openai.");
      const key = await keyFrom(flags);
      const json = { ...await sourceFrom(await context.api(), word, flags), key, refresh, all };
      if (refresh) {
        const update = await read((await context.api()).prices.update.$post());
        if (update.problem) {
          context.warn(`${TONES.warn("Warning:")} ${describePriceUpdate(update)}`);
        } else context.note(describePriceUpdate(update));
      }
      const list = await context.withKeys((api) => read(api.models.$post({ json })));
      const { models, problem, fetchedAt } = list;
      if (problem && !fetchedAt) throw new Refusal("unavailable", problem.message);
      context.result(list, models.length ? modelTable(models) : "It lists no chat model.");
      if (!problem || !fetchedAt) return;
      const when = new Date(fetchedAt).toLocaleString();
      const state = problem.kind === "unreachable" ? "Unreachable." : "Warning:";
      context.warn(`${TONES.warn(state)} ${problem.message} This is its list from ${when}.`);
    },
  }),
  command({
    name: "doctor",
    summary: "Say what is installed, signed in and reachable, and how to mend each gap",
    details: "Makes no model call. Exits 1 if a connection or council cannot sit.",
    async run(context) {
      const checks = await read((await context.api()).doctor.$get());
      const ok = checks.every(({ status }) => status !== "problem");
      const groups = [...Map.groupBy(checks, ({ group }) => group)].map(([group, rows]) => {
        const cells = rows.map(({ status, name, detail }) => [MARKS[status], name, detail]);
        return `${bold(group)}\n${table(cells, "  ")}`;
      });
      context.result({ ok, checks }, groups.join("\n\n"));
      return ok ? 0 : 1;
    },
  }),
];
