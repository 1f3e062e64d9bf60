// Builds what the program embeds (the web app, the document reader…) into build/.
import { readdir, readFile, stat, writeFile } from "node:fs/promises";

/** What each module in bin/assets/ exports. */
export interface Asset {
  /** Files and folders whose change makes the asset stale. */
  sources: string[];
  build(): Promise<void>;
}

async function lastChange(path: string): Promise<number> {
  const info = await stat(path);
  const children = info.isDirectory() ? await readdir(path) : [];
  const times = await Promise.all(children.map((child) => lastChange(`${path}/${child}`)));
  return Math.max(info.mtimeMs, ...times);
}

await Deno.mkdir("build", { recursive: true });
for (const file of await readdir("bin/assets")) {
  const asset: Asset = await import(`./assets/${file}`);
  const inputs = [...asset.sources, `bin/assets/${file}`, "deno.json"];
  const stamp = (await Promise.all(inputs.map(lastChange))).join();
  const stampFile = `build/${file}.stamp`;
  if (stamp === await readFile(stampFile, "utf8").catch(() => "")) continue;
  await asset.build();
  await writeFile(stampFile, stamp);
}
