const NAMES = ["Ada", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal"];

/**
 * Adds connections to the fake provider, starting the server if need be, and returns their names.
 * Each has a model of its own: `model-a`, `model-b`… Other options go into the request as they are.
 */
export async function seatMembers(
  moot,
  provider,
  { count = 3, type = "compatible", ...rest } = {},
) {
  await moot.server().catch(() => moot.json(["councils"]));
  const names = NAMES.slice(0, count);
  for (const [position, name] of names.entries()) {
    const model = `model-${"abcdefgh"[position]}`;
    const key = type === "compatible" ? undefined : "test-key";
    const body = { type, name, model, key, baseUrl: provider.baseUrl(type), ...rest };
    const response = await moot.fetch("/api/connections", { body });
    const answer = await response.text();
    if (!response.ok) throw new Error(`Could not add ${name}: ${answer}`);
  }
  return names;
}
