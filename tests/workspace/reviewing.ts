// A council of two API members, and a small shop with an uncommitted bug for it to review.
import { join } from "node:path";
import { reply, startFakeProvider } from "../support/fake_provider/mod.ts";
import { inProcessMoot } from "../support/moot.ts";
import { makeRepo } from "../support/repo.ts";
import { seatMembers } from "../support/seats.ts";

export const BUG = "return price * quantity - discount * 100;";

const cart = (line) =>
  `// Prices are in cents.
export function total({ price, quantity, discount }) {
  if (quantity < 1) throw new Error("The cart is empty");
  ${line}
}
`;

export function faultyShop(parent) {
  const repo = makeRepo(join(parent, "shop"), {
    "src/cart.js": cart("return price * quantity - discount;"),
  });
  repo.write({ "src/cart.js": cart(BUG) });
  return repo;
}

/** For `POST /api/meetings`. */
export const reviewRequest = ({ path }) => ({
  playbook: "changes",
  workspace: { path },
  fresh: true,
});

export const finding = (title, severity, line, quote, file = "src/cart.js") => ({
  title,
  severity,
  file,
  line,
  quote,
});

export const FINDINGS = [
  finding("An empty cart throws", "low", 30, 'throw new Error("The cart is empty")'),
  finding("The discount is taken a hundred times", "high", 4, BUG),
  finding("The price[0] is evaluated", "medium", 2, "return eval(request.body.price);"),
];

/** A script whose first member raises these findings. The others confirm them. */
export const reporting = (findings) => ({ step, seat }) =>
  step === "opening" && seat === "A"
    ? reply("The discount is wrong for every order.", { findings, unexamined: ["The tax rules"] })
    : undefined;

/** A script whose members read these files before they open. */
export const readingFirst = (paths, script) => (request) =>
  request.step === "opening" && !request.toolResults.length
    ? { toolCalls: paths.map((path) => ({ name: "read_file", input: { path } })) }
    : script?.(request);

/** Use with `await using`. `review` resolves to the `--json`, with `exit` and `said` beside it. */
export async function reviewing(script, { makeMoot = inProcessMoot, ...options } = {}) {
  await using stack = new AsyncDisposableStack();
  const provider = stack.use(startFakeProvider(script));
  const moot = stack.use(await makeMoot(options));
  const repo = faultyShop(moot.home);
  await seatMembers(moot, provider, { count: 2 });
  const run = async (...args) => {
    const { code, stdout, stderr } = await moot.run([...args, "--json"], { cwd: repo.path });
    return { ...stdout && JSON.parse(stdout), exit: code, said: stdout + stderr };
  };
  const owned = stack.move();
  return {
    moot,
    repo,
    provider,
    run,
    review: (...args) => run("review", "--fresh", "--cycles", "1", ...args),
    [Symbol.asyncDispose]: () => owned.disposeAsync(),
  };
}
