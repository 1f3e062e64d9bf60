// A network of two namespaces that the test makes for itself. LAN access is switched on nowhere else.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { runProcess } from "../../src/host/process.ts";
import { mootInvocation, scratchMoot, testWith, until } from "./moot.ts";

export const SERVER_ADDRESS = "192.0.2.1";
export const DEVICE_ADDRESS = "192.0.2.2";

const INSIDE = "MOOT_TEST_OWN_NETWORK";
const UNSHARE = ["--user", "--map-root-user", "--net"];
const VETH = "link add name server0 type veth peer name device0".split(" ");
const canMakeNetwork = spawnSync("unshare", [...UNSHARE, "ip", ...VETH]).status === 0;

export function shell(script) {
  const { status, stderr } = spawnSync("sh", ["-ec", script], { encoding: "utf8" });
  assert.equal(status, 0, stderr);
}

/** Runs the test again, alone, in a new namespace. There `fn` gets the way into a second one. */
export function networkTest(meta, name, fn, needs = {}) {
  if (Deno.env.get(INSIDE)) {
    return Deno.test(name, async () => {
      await using neighbour = await makeNeighbour();
      await fn(neighbour.enter);
    });
  }
  testWith({ "network namespaces": canMakeNetwork, ...needs }, name, async () => {
    const test = ["test", "-A", "--no-check", "--filter", name, fileURLToPath(meta.url)];
    const { code, stdout, stderr } = await runProcess({
      command: "unshare",
      args: [...UNSHARE, Deno.execPath(), ...test],
      env: { ...Deno.env.toObject(), [INSIDE]: "1", NO_COLOR: "1" },
    });
    assert.ok(code === 0 && stdout.includes("1 passed"), stdout + stderr);
  });
}

async function makeNeighbour() {
  const holder = new Deno.Command("unshare", { args: ["--net", "cat"], stdin: "piped" }).spawn();
  const networkOf = (pid) => Deno.readLinkSync(`/proc/${pid}/ns/net`);
  await until(() => networkOf(holder.pid) !== networkOf("self"), "the second namespace");
  const enter = ["nsenter", `--net=/proc/${holder.pid}/ns/net`];
  shell(`
    ip link set lo up
    ip ${VETH.join(" ")} netns ${holder.pid}
    ip address add ${SERVER_ADDRESS}/24 dev server0
    ip link set server0 up
    ${enter.join(" ")} ip address add ${DEVICE_ADDRESS}/24 dev device0
    ${enter.join(" ")} ip link set device0 up`);
  return {
    enter,
    async [Symbol.asyncDispose]() {
      await holder.stdin.close();
      await holder.status;
    },
  };
}

/** A command line in the second namespace, with a home of its own. Use with `await using`. */
export async function remoteDevice([command, ...enter], url) {
  const machine = await scratchMoot();
  function run(args, { env, ...options } = {}) {
    const moot = mootInvocation(args);
    return runProcess({
      command,
      args: [...enter, moot.command, ...moot.args],
      cwd: machine.cwd,
      env: { ...machine.env, MOOT_URL: url, ...env },
      ...options,
    });
  }
  return {
    ...machine,
    run,
    async json(args, options) {
      const { code, stdout, stderr } = await run([...args, "--json"], options);
      assert.equal(code, 0, stderr);
      return JSON.parse(stdout);
    },
    async assertRefused(args, message, options) {
      const { code, stderr } = await run(args, options);
      assert.match(stderr, message);
      assert.equal(code, 1);
    },
  };
}
