function replaceVariables(variables) {
  for (const name of Object.keys(Deno.env.toObject())) {
    if (!name.startsWith("MOOT_TEST_")) Deno.env.delete(name);
  }
  for (const [name, value] of Object.entries(variables)) Deno.env.set(name, value);
}

let inUse = false;

/** Use with `using`. Until then this process has only these variables, and the suite's own. */
export function useEnvironment(variables) {
  if (inUse) throw new Error("A process has one environment. Use scratchMoot for a second server.");
  inUse = true;
  const before = Deno.env.toObject();
  replaceVariables(variables);
  return {
    [Symbol.dispose]() {
      replaceVariables(before);
      inUse = false;
    },
  };
}
