// `deno task fake-provider [PORT]`: the stand-in, for trying Moot offline.
import { startFakeProvider } from "./mod.ts";
import { tour } from "./tour.ts";

const script = (request) => ({ ...tour(request), chunkDelayMs: 40 });
const provider = startFakeProvider(script, { port: Number(Deno.args[0] ?? 0) });
const models = ["fake-small", "fake-medium", "fake-large"];
const add = (model) =>
  `  moot connections add --type compatible --name ${model} --model ${model} ` +
  `--base-url ${provider.baseUrl("compatible")}`;

console.log(`A scripted stand-in for every provider is listening on ${provider.url}.
Its members hold the same argument whatever you ask. They also choose among a jury's options,
find one thing in a review, and implement by writing BACKUPS.md. In another terminal:

${models.map(add).join("\n")}
  moot ask "SQLite or Postgres for my side project?" --members ${models.join(",")}

Other types answer at ${provider.baseUrl("TYPE")} (Gemini at ${provider.baseUrl("gemini")}),
with any key. Press Ctrl-C to stop.`);
