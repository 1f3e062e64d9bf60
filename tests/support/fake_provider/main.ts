// `deno task fake-provider [PORT]`: the stand-in, for trying Moot offline.
import { argument, startFakeProvider } from "./mod.ts";

const script = (request) => ({ text: argument(request), chunkDelayMs: 40 });
const provider = startFakeProvider(script, { port: Number(Deno.args[0] ?? 0) });
const models = ["fake-small", "fake-medium", "fake-large"];
const add = (model) =>
  `  moot connections add --type compatible --name ${model} --model ${model} ` +
  `--base-url ${provider.baseUrl("compatible")}`;

console.log(`A scripted stand-in for every provider is listening on ${provider.url}.
Its members hold the same argument whatever you ask. In another terminal:

${models.map(add).join("\n")}
  moot ask "SQLite or Postgres for my side project?" --members ${models.join(",")}

Other types answer at ${provider.baseUrl("TYPE")} (Gemini at ${provider.baseUrl("gemini")}),
with any key. Press Ctrl-C to stop.`);
