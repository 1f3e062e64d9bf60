import { read } from "../../client/client.ts";
import type { HermesSetup } from "../../integrations/hermes/link.ts";
import { type Command, command } from "../command.ts";
import { table } from "../terminal.ts";

function describe({ version, home, skill, providers }: HermesSetup): string {
  const rows = providers.map(({ name, address, keyVariable }) => [
    name,
    address,
    keyVariable ? `reads its key from ${keyVariable}` : "needs no key",
  ]);
  const { name, models } = providers[0];
  const keyed = providers.some(({ keyVariable }) => keyVariable);
  return [
    `Hermes Agent ${version} is set up in ${home}.`,
    `Providers:\n${table(rows, "  ")}`,
    `The council skill is in ${skill}.\nNew verdicts will be mirrored into its memory.`,
    (keyed ? "Moot copies no key: put yours in Hermes' .env file.\n" : "") +
    `Try \`hermes --provider ${name} --model ${models[0] ?? "MODEL"}\`.`,
  ].join("\n\n");
}

export const hermesCommands: Command[] = [
  command({
    name: "hermes setup",
    summary: "Give Hermes Agent your providers, the council skill and new verdicts",
    details: "Offers to install Hermes if it is missing. Run it again after adding connections.",
    async run(context) {
      const api = await context.api();
      const setup = await context.confirming((install) => {
        if (install) context.note("Installing Hermes Agent…");
        return read(api.hermes.setup.$post({ json: { install } }));
      });
      context.result(setup, () => describe(setup));
    },
  }),
  command({
    name: "hermes remove",
    summary: "Take Moot's providers, skill and verdicts out of Hermes' home",
    async run(context) {
      const api = await context.api();
      const { home } = await read(api.hermes.$get());
      if (!home) return context.result({ home }, "Hermes is not set up, so nothing was changed.");
      context.confirm(`This takes Moot's providers, skill and verdicts out of ${home}.`);
      context.result(await read(api.hermes.setup.$delete()), `Moot has nothing left in ${home}.`);
    },
  }),
];
