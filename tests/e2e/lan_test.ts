import assert from "node:assert/strict";
import { existsSync, readdirSync } from "node:fs";
import { request } from "node:http";
import { join } from "node:path";
import { runProcess } from "../../src/host/process.ts";
import { startFakeProvider } from "../support/fake_provider/mod.ts";
import { scratchMoot, until } from "../support/moot.ts";
import {
  DEVICE_ADDRESS,
  networkTest,
  remoteDevice,
  SERVER_ADDRESS,
  shell,
} from "../support/network.ts";
import { seatMembers } from "../support/seats.ts";

const test = (name, fn) => networkTest(import.meta, name, fn);
const LAN_URL = `https://${SERVER_ADDRESS}:4311`;
const PLAIN_URL = `http://${SERVER_ADDRESS}:4311`;

/** Members whose floor turns wait until they are released. */
function heldProvider() {
  const gate = Promise.withResolvers();
  const provider = startFakeProvider(({ step }) => step === "floor" ? gate.promise : undefined);
  return Object.assign(provider, { release: gate.resolve });
}

/** A request to the plain listener. Unlike fetch, it can send any Host, from any address of ours. */
function send(method, path, { token, body, headers, localAddress } = {}) {
  return new Promise((resolve, reject) => {
    const options = {
      method,
      localAddress,
      agent: false,
      headers: { authorization: `Bearer ${token}`, ...headers },
    };
    request(PLAIN_URL + path, options, async (answer) => {
      const text = Buffer.concat(await Array.fromAsync(answer)).toString();
      resolve({ status: answer.statusCode, headers: answer.headers, text });
    }).on("error", reject).end(body && JSON.stringify(body));
  });
}

const pair = async (code, name) =>
  JSON.parse((await send("POST", "/api/pair", { body: { code, name } })).text);

test("nothing answers by default; a paired device uploads a document and follows a meeting", async (enter) => {
  await using provider = heldProvider();
  await using moot = await scratchMoot();
  await using device = await remoteDevice(enter, LAN_URL);
  await seatMembers(moot, provider);
  const { port } = new URL((await moot.server()).url);
  const listening = await runProcess({ command: "ss", args: ["-Hltn"], env: moot.env });
  assert.deepEqual([...new Set(listening.stdout.match(/\S+(?=:\d+)/g))], ["127.0.0.1"]);
  for (const MOOT_URL of [LAN_URL, `http://${SERVER_ADDRESS}:${port}`]) {
    await device.assertRefused(["list", "--code", "AAAA-AAAA-AAAA"], /does not answer/, {
      env: { MOOT_URL },
    });
  }

  const { urls, code } = await moot.json(["pair", "--lan"]);
  assert.deepEqual(urls, [LAN_URL]);
  assert.match((await moot.run(["pair"])).stdout, new RegExp(`█[^]*--code ${code}`));
  await device.assertRefused(["list"], /not paired/);
  await Deno.writeTextFile(join(device.cwd, "terms.txt"), "The notice period is ninety days.");
  const asking = device.json([
    "ask",
    "Sign?",
    "--attach",
    "terms.txt",
    "--code",
    code.toLowerCase(),
  ]);
  await Promise.race([asking, until(() => provider.requests.some(({ step }) => step === "floor"))]);
  provider.release();
  const result = await asking;
  assert.equal(result.verdict.code, "approved");
  assert.ok(result.url.startsWith(LAN_URL));
  assert.match(provider.requests[0].text, /ninety days/);

  const [remembered] = readdirSync(join(device.dataDir, "remotes")).map((name) =>
    join(device.dataDir, "remotes", name)
  );
  assert.equal(Deno.statSync(remembered).mode & 0o777, 0o600);
  assert.deepEqual(readdirSync(device.dataDir), ["remotes"], "It started a server of its own");
  const { token } = JSON.parse(Deno.readTextFileSync(remembered));
  assert.ok(!Deno.readTextFileSync(join(moot.dataDir, "devices.json")).includes(token));
  assert.equal((await device.json(["pair", "--code", code])).code, null);
  assert.deepEqual((await moot.json(["devices"])).map(({ address }) => address), [DEVICE_ADDRESS]);
  await device.assertRefused(["server", "restart"], /on its own machine/);
  await device.assertRefused(["review"], /full path/);

  const { lan } = await moot.json(["server", "restart"]);
  assert.notEqual(lan.code.slice(0, 14), code.slice(0, 14));
  assert.equal(lan.code.slice(14), code.slice(14), "The certificate changed");
  assert.equal((await device.json(["server"])).url, LAN_URL);
  await device.json(["server", "stop", "--yes"]);
  await until(() => !existsSync(join(moot.dataDir, "server.json")));
  assert.equal((await moot.json(["pair"])).on, false);
  await moot.json(["list"]);
  assert.match(Deno.readTextFileSync(join(moot.dataDir, "server.log")), /^(.* Serving at .*\n)+$/);
});

test("revoking, rotating and switching off cut a device off, and leave the meeting running", async (enter) => {
  await using provider = heldProvider();
  await using moot = await scratchMoot();
  await using device = await remoteDevice(enter, LAN_URL);
  await seatMembers(moot, provider);
  const { id } = await moot.json(["ask", "Which database?", "--no-wait"]);
  const owners = moot.json(["watch", id]);
  for (
    const cut of [([{ id }]) => ["devices", "revoke", id, "--yes"], () => ["pair", "--rotate"]]
  ) {
    const { code } = await moot.json(["pair", "--lan"]);
    const following = Promise.withResolvers();
    const watching = device.run(["watch", id, "--code", code], { onStderr: following.resolve });
    await following.promise;
    await moot.json(cut(await moot.json(["devices"])));
    assert.match((await watching).stderr, /signed out/);
    await device.assertRefused(["list", "--code", code], /signed out/);
    await Deno.remove(join(device.dataDir, "remotes"), { recursive: true });
    await device.assertRefused(["list", "--code", code], /wrong, or has been replaced/);
  }

  const { code } = await moot.json(["pair"]);
  const [cert] = Deno.readTextFileSync(join(moot.dataDir, "lan.pem")).split(
    /(?=-----BEGIN PRIVATE)/,
  );
  using client = Deno.createHttpClient({ caCerts: [cert] }); // HTTP/2, as a browser uses.
  const body = JSON.stringify({ code });
  const { token } = await (await fetch(`${LAN_URL}/api/pair`, { client, method: "POST", body }))
    .json();
  const follow = () =>
    fetch(`${LAN_URL}/api/meetings/${id}/events`, {
      client,
      headers: { authorization: `Bearer ${token}` },
    });
  const stream = await follow();
  await moot.json(["pair", "--no-lan"]);
  assert.match(await stream.text(), /Which database/);
  await assert.rejects(follow);
  await moot.json(["pair", "--lan"]);
  const again = await follow();
  assert.equal(again.status, 200);
  await again.body.cancel();
  provider.release();
  assert.equal((await owners).verdict.code, "approved");
});

test("a device never becomes the owner, and wrong codes are slowed", async () => {
  await using moot = await scratchMoot();
  const { code } = await moot.json(["pair", "--lan-http", "--lan-host", "moot.example"]);
  const owner = await moot.server();
  const freshCode = async () => (await moot.json(["pair"])).code;
  const { token } = await pair(code, "Phone\n\u202e");
  const other = await pair(await freshCode(), "Tablet");
  const state = JSON.parse((await send("GET", "/api/lan", { token })).text);
  assert.deepEqual([state.code, state.devices.map(({ name }) => name)], [null, [
    "Phone",
    "Tablet",
  ]]);
  assert.deepEqual(JSON.parse((await send("POST", "/api/session", { token })).text), { token });
  assert.equal((await send("POST", "/api/session/ticket", { token })).status, 403);
  assert.equal((await send("GET", "/api/lan", { token: owner.token })).status, 401);
  const statusOnLoopback = async (...args) => {
    const response = await moot.fetch(...args);
    await response.body.cancel();
    return response.status;
  };
  assert.equal(
    await statusOnLoopback("/api/lan", { headers: { authorization: `Bearer ${token}` } }),
    401,
  );
  assert.equal(await statusOnLoopback("/api/pair", { body: { code } }), 403);

  const { paths } = await (await moot.fetch("/api/openapi.json")).json();
  for (const [template, operations] of Object.entries(paths)) {
    for (const method of Object.keys(operations)) {
      const status = async (options) =>
        (await send(method, template.replace(/\{\w+\}/g, "0"), options)).status;
      for (const headers of [{ host: "other.example" }, { origin: "http://other.example" }]) {
        assert.equal(await status({ token, headers }), 403, template);
      }
      if (template !== "/api/pair") assert.equal(await status(), 401, template);
    }
  }
  const tunnel = { host: "moot.example", origin: "https://moot.example" };
  assert.equal((await send("GET", "/api/lan", { token, headers: tunnel })).status, 200);
  assert.equal(
    (await send("POST", "/api/pair", { body: { code, name: "x".repeat(2000) } })).status,
    413,
  );

  const guess = (code, localAddress) => send("POST", "/api/pair", { body: { code }, localAddress });
  const guesses = await Promise.all(Array.from({ length: 8 }, () => guess("AAAA-AAAA-AAAA")));
  assert.deepEqual(guesses.map(({ status }) => status).sort(), [
    401,
    401,
    401,
    401,
    401,
    429,
    429,
    429,
  ]);
  const unused = await freshCode();
  assert.ok((await guess(unused)).headers["retry-after"] > 0);
  assert.equal((await guess(unused, "127.0.0.2")).status, 201);

  // A request that was begun before the revocation is not carried out after it.
  const late = request(`${PLAIN_URL}/api/lan`, {
    method: "PUT",
    headers: { authorization: `Bearer ${token}` },
  });
  const answered = new Promise((resolve) => late.on("response", resolve));
  late.write('{"on":');
  await moot.json(["devices", "revoke", "phone", "--yes"]);
  late.end("false}");
  assert.equal((await answered).resume().statusCode, 401);
  const rotated = await send("POST", "/api/lan/rotate", { token: other.token });
  const { on, code: shown, devices } = JSON.parse(rotated.text);
  assert.deepEqual([on, shown, devices], [true, null, []]);
});

test("a code pairs one device, even when several send it at once", async () => {
  await using moot = await scratchMoot();
  const { code } = await moot.json(["pair", "--lan-http"]);
  const answers = await Promise.all(["A", "B", "C", "D"].map((name) => pair(code, name)));
  assert.equal(answers.filter(({ token }) => token).length, 1);
  assert.match((await pair(code, "E")).error.message, /each pairs one device.*moot pair/);
  assert.ok((await pair((await moot.json(["pair"])).code, "F")).token);
  assert.equal((await moot.json(["devices"])).length, 2);
});

test("a wrong certificate is refused before any secret is sent", async (enter) => {
  await using moot = await scratchMoot();
  await using device = await remoteDevice(enter, LAN_URL);
  shell(`cd ${moot.cwd}
    new="openssl req -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -addext subjectAltName=IP:${SERVER_ADDRESS}"
    $new -x509 -subj /CN=Moot -keyout own.key -out own.pem
    $new -subj /CN=Issued -keyout issued.key | openssl x509 -req -copy_extensions copy -CA own.pem -CAkey own.key -out issued.pem`);
  const { code } = await moot.json(["pair", "--lan"]);
  await device.assertRefused(["list", "--code", code.slice(0, 14)], /not trusted.*whole code/);
  await device.assertRefused(["list", "--code", code], /for HTTPS/, {
    env: { MOOT_URL: PLAIN_URL },
  });
  // An address that the certificate does not name, as after a new lease.
  shell("ip address add 192.0.2.9/24 dev server0");
  await device.json(["list", "--code", code], { env: { MOOT_URL: "192.0.2.9:4311" } });
  await device.json(["list", "--code", (await moot.json(["pair"])).code]);

  await moot.json(["pair", "--no-lan"]);
  const [cert, key] = ["own.pem", "own.key"].map((name) =>
    Deno.readTextFileSync(join(moot.cwd, name))
  );
  {
    const received = [];
    await using _other = Deno.serve(
      { hostname: SERVER_ADDRESS, port: 4311, cert, key, onListen() {} },
      ({ url }) => Response.json(received.push(url)),
    );
    await device.assertRefused(["list"], /not the one that this device paired with/);
    await device.assertRefused(
      ["list", "--code", `AAAA${code.slice(4)}`],
      /not the one that the code names/,
    );
    assert.deepEqual(received, []);
  }

  const withFiles = (cert, key) => ["pair", "--lan-cert", `${cert}.pem`, "--lan-key", `${key}.key`];
  assert.match((await moot.run(withFiles("own", "issued"))).stderr, /the key is another's/);
  await device.json(["list", "--code", (await moot.json(withFiles("own", "own"))).code]);
  const issued = ["list", "--code", (await moot.json(withFiles("issued", "issued"))).code];
  await device.assertRefused(issued, /not trusted/);
  await device.json(issued, { env: { NODE_EXTRA_CA_CERTS: join(moot.cwd, "own.pem") } });
});
