import assert from "node:assert/strict";
import { join } from "node:path";
import { makeAuthority, startGateway, startProxy } from "../../support/company_network.ts";
import { startFakeProvider } from "../../support/fake_provider/mod.ts";
import { ROOT, scratchMoot, until } from "../../support/moot.ts";

const HOST = "gateway.test";
const certificates = await makeAuthority([HOST]);

/** On Linux and macOS, SSL_CERT_FILE names the system's store. */
async function installAuthority(moot) {
  moot.env.SSL_CERT_FILE = join(moot.root, "system.pem");
  await Deno.writeTextFile(moot.env.SSL_CERT_FILE, certificates.authority);
}

async function trial(moot, baseUrl) {
  const body = { type: "compatible", model: "fake-large", baseUrl };
  const { ok, stages } = await (await moot.fetch("/api/connections/test", { body })).json();
  return ok || stages.find(({ status }) => status === "failed").detail;
}

Deno.test("a gateway is trusted once the system holds its authority", async () => {
  await using provider = startFakeProvider();
  await using gateway = startGateway(certificates, provider);
  await using moot = await scratchMoot();
  const baseUrl = `https://127.0.0.1:${gateway.addr.port}/vllm/v1`;
  // A store that cannot be read must not stop other requests.
  moot.env.SSL_CERT_FILE = join(moot.root, "missing.pem");
  await moot.start();
  assert.equal(await trial(moot, provider.baseUrl("vllm")), true);
  assert.match(await trial(moot, baseUrl), /certificate that is not trusted.*system's/);
  assert.equal(provider.requests.length, 1);
  const body = { type: "compatible", model: "fake-large", baseUrl };
  const { problem } = await (await moot.fetch("/api/connections", { body })).json();
  assert.match(problem, /not ready.*certificate that is not trusted/);
  await moot.stop();
  await installAuthority(moot);
  await moot.start();
  assert.equal(await trial(moot, baseUrl), true);
  assert.equal((await (await moot.fetch("/api/connections")).json())[0].ready, true);
});

Deno.test("the system's authorities are trusted from source too", async () => {
  await using provider = startFakeProvider();
  await using gateway = startGateway(certificates, provider);
  await using moot = await scratchMoot();
  await installAuthority(moot);
  await using _server = new Deno.Command(Deno.execPath(), {
    args: ["run", "-q", "-P=app", "main.ts", "serve"],
    cwd: ROOT,
    clearEnv: true,
    env: { ...moot.env, DENO_DIR: Deno.env.get("DENO_DIR"), DENO_NO_UPDATE_CHECK: "1" },
    stdout: "null",
    stderr: "null",
  }).spawn();
  await until(() => moot.server().catch(() => false), "the server");
  assert.equal(await trial(moot, `https://127.0.0.1:${gateway.addr.port}/vllm/v1`), true);
  await moot.stop();
});

Deno.test("HTTPS_PROXY carries lists and turns, and loopback goes around it", async () => {
  await using provider = startFakeProvider();
  await using gateway = startGateway(certificates, provider);
  await using proxy = await startProxy(gateway.addr.port, "ada:proxy-pass-4821");
  // As the npm launcher does. Deno's own check for updates would use the proxy too.
  await using moot = await scratchMoot({ env: { DENO_NO_UPDATE_CHECK: "1" } });
  await installAuthority(moot);
  const baseUrl = `https://${HOST}/vllm/v1`;

  moot.env.HTTPS_PROXY = `http://ada:wrong-pass-1234@${proxy.address}`;
  await moot.start();
  const refused = await trial(moot, baseUrl);
  assert.match(refused, /HTTPS_PROXY/);
  assert.doesNotMatch(refused, /wrong-pass/);
  await moot.stop();

  moot.env.HTTPS_PROXY = `http://ada:proxy-pass-4821@${proxy.address}`;
  await moot.start();
  assert.equal(await trial(moot, `https://127.0.0.1:${gateway.addr.port}/vllm/v1`), true);
  assert.deepEqual(proxy.tunnels, []);
  const add = ["connections", "add", "--type", "compatible", "--model", "fake-large"];
  const added = await moot.json([...add, "--base-url", baseUrl, "--header", "X-Gate: g-19283746"]);
  assert.deepEqual(added.warnings, []);
  assert.equal((await moot.run(["ask", "Which?", "--cycles", "1"])).code, 0);
  assert.deepEqual([...new Set(proxy.tunnels.map(({ target }) => target))], [`${HOST}:443`]);
  assert.doesNotMatch(JSON.stringify(proxy.tunnels), /g-19283746/);
  assert.equal(provider.requests.at(-1).headers["x-gate"], "g-19283746");
  for (const { headers } of provider.requests) {
    const signIn = atob(headers["proxy-authorization"]?.replace("Basic ", "") ?? "");
    assert.doesNotMatch(signIn, /ada:|proxy-pass/);
  }
});
