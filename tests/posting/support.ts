// A pull request on the GitHub stand-in, and a council whose findings a test can change.
import { join } from "node:path";
import { reply, startFakeProvider } from "../support/fake_provider/mod.ts";
import { startGitHub } from "../support/github.ts";
import { serveReviews } from "../support/github_reviews.ts";
import { inProcessMoot } from "../support/moot.ts";
import { makeRepo } from "../support/repo.ts";
import { seatMembers } from "../support/seats.ts";

export const numbered = (name, count, changes = {}) =>
  Array.from({ length: count }, (_, at) => changes[at + 1] ?? `  const ${name}${at + 1} = load();`)
    .filter(Boolean).join("\n") + "\n";

export const WRONG_TOTAL = "  const total = price - discount * 100;";
export const fault = (title, line, quote, more) => (
  { title, severity: "high", file: "app/cart.js", line, quote, why: "It breaks.", ...more }
);
export const TOTAL = fault("The total is wrong", 5, WRONG_TOTAL);

/** Use with `await using`. The first member reports `findings`, unless `script` answers first. */
export async function openPullRequest() {
  await using stack = new AsyncDisposableStack();
  const root = await Deno.realPath(await Deno.makeTempDir());
  stack.defer(() => Deno.remove(root, { recursive: true }));
  const github = stack.use(startGitHub(root));
  const repo = makeRepo(join(root, "shop"), {
    "app/cart.js": numbered("item", 40),
    "app/old.js": numbered("rate", 20),
  });
  repo.git("remote", "add", "origin", `${github.url}/acme/shop.git`);
  repo.git("checkout", "--quiet", "-b", "work");
  const provider = stack.use(
    startFakeProvider((request) =>
      world.script(request) ??
        (request.step === "opening" && request.seat === "A"
          ? reply("I searched.", { findings: world.findings })
          : undefined)
    ),
  );
  const world = {
    root,
    repo,
    github,
    provider,
    posted: serveReviews(github, root, () => world.pull),
    findings: [TOTAL],
    script() {},
    push(files) {
      repo.commit(files);
      world.pull = github.openPull(repo, { branch: "work", title: "Discounts", body: "" });
    },
    /** Starts again with an empty data folder, as each run in CI does. */
    async newMachine(env) {
      await world.moot?.[Symbol.asyncDispose]();
      world.moot = await inProcessMoot({ floor: null, env: { ...github.env, ...env } });
      await seatMembers(world.moot, provider, { count: 2 });
    },
    async run(args, options) {
      const { code, stdout, stderr } = await world.moot.run([...args, "--json"], {
        cwd: repo.path,
        ...options,
      });
      return { ...JSON.parse(stdout), exit: code, stderr };
    },
    review: (...args) => world.run(["review", "--pr", "7", "--no-shell", ...args]),
  };
  stack.defer(() => world.moot?.[Symbol.asyncDispose]());
  world.push({ "app/cart.js": numbered("item", 40, { 5: WRONG_TOTAL }) });
  const owned = stack.move();
  return Object.assign(world, { [Symbol.asyncDispose]: () => owned.disposeAsync() });
}
