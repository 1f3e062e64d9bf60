// Changes of any size, whose every line is unlike every other.

export const numberedLine = (name, at) => `const ${name}_${at} = "the text of a line of code";`;

export const numberedSource = (name, lines) =>
  Array.from({ length: lines }, (_, at) => `${numberedLine(name, at + 1)}\n`).join("");

/** Ten files to a folder. A line has about 50 characters. */
export const numberedFiles = (count, lines) =>
  Object.fromEntries(Array.from({ length: count }, (_, at) => [
    `src/m${Math.floor(at / 10)}/f${at}.js`,
    numberedSource(`f${at}`, lines),
  ]));

/** For each line's name, the seats whose search was sent it. */
export function searchersOf(requests) {
  const searchers = new Map();
  for (const { step, seat, text } of requests) {
    for (const [, name] of step === "opening" ? text.matchAll(/^\+const (\w+) = .*;$/gm) : []) {
      searchers.set(name, (searchers.get(name) ?? new Set()).add(seat));
    }
  }
  return searchers;
}
