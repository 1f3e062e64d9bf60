/** A saved key goes only to the address that it was saved for, so the stand-in keeps its port. */
export const PROVIDER_PORT = 24_310;

/** All that a kept data folder shows through the command line. */
export async function readBack(moot) {
  const listed = [...await moot.json(["list"]), ...await moot.json(["list", "--archived"])];
  const sittings = [];
  for (const { id } of listed) {
    const { url: _, ...result } = await moot.json(["export", id, "--format", "json"]);
    sittings.push(result);
  }
  return {
    sittings,
    councils: await moot.json(["councils"]),
    weights: await moot.json(["weights"]),
    keep: (await moot.json(["settings"])).keep,
  };
}
