// Reading a 500-page PDF and a 50 MB text, while the server answers other requests.
import { filler, longPdf } from "../documents/support.ts";
import { scratchMoot } from "../support/moot.ts";
import { timed } from "./support.ts";

/** How long the upload took, and the slowest of the requests made meanwhile. */
async function uploadWhileAsking(moot, name, content) {
  // Sent from a file, as sending it from memory would stall this process's own requests.
  await Deno.writeFile(`${moot.cwd}/${name}`, await content.bytes());
  const body = (await Deno.open(`${moot.cwd}/${name}`)).readable;
  const ask = async () => await (await moot.fetch("/api/meetings")).json();
  for (let warming = 0; warming < 20; warming++) await ask();
  let done = false;
  let slowest = 0;
  const upload = timed(async () => {
    const facts = await (await moot.fetch(`/api/documents?name=${name}`, { body })).json();
    if (!(facts.characters > 1_500_000)) throw new Error(JSON.stringify(facts));
  }).finally(() => done = true);
  while (!done) {
    slowest = Math.max(slowest, await timed(ask));
    await new Promise((next) => setTimeout(next, 10));
  }
  return { seconds: await upload / 1000, slowest };
}

export default async function () {
  await using moot = await scratchMoot();
  await moot.start();
  const files = {
    "a 500-page PDF": ["long.pdf", new Blob([longPdf()])],
    "a 50 MB text": ["long.txt", new Blob(Array(80).fill(filler(9900).join("\n"))).slice(0, 50e6)],
  };
  const rows = [];
  for (const [what, [name, content]] of Object.entries(files)) {
    const { seconds, slowest } = await uploadWhileAsking(moot, name, content);
    rows.push({
      measure: `Read ${what}`,
      value: `${seconds.toFixed(1)} s`,
      target: "under 5 s",
      met: seconds < 5,
    }, {
      measure: `Slowest request while reading ${what}`,
      value: `${Math.round(slowest)} ms`,
      target: "under 50 ms",
      met: slowest < 50,
    });
  }
  return rows;
}
