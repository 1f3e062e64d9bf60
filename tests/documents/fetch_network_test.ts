// Every address here is the test's own: in its namespaces, a routed range stands for the internet.
import assert from "node:assert/strict";
import { join } from "node:path";
import { get } from "../../src/documents/web/request.ts";
import { makeAuthority, startProxy } from "../support/company_network.ts";
import { scratchMoot } from "../support/moot.ts";
import { networkTest, remoteDevice, SERVER_ADDRESS, shell } from "../support/network.ts";

const OWN = "11.0.0.1";
const PUBLIC = "11.0.0.2";
const REDIRECTOR = `Deno.serve({ port: 80, onListen: () => console.log("up") }, ({ url }) => {
  const to = new URL(url).searchParams.get("to");
  return to ? Response.redirect(to) : new Response("Public words");
})`;

async function fetchIn(moot, request) {
  const body = JSON.stringify(request);
  const answer = await moot.fetch("/api/documents/fetch", { method: "POST", body });
  const { characters, error } = await answer.json();
  return error?.message ?? characters;
}

networkTest(
  import.meta,
  "neither a public page nor a device reaches a private address",
  async (enter) => {
    shell(`ip address add ${OWN}/24 dev server0
    ${enter.join(" ")} ip address add ${PUBLIC}/24 dev device0`);
    await using outside = new Deno.Command(enter[0], {
      args: [...enter.slice(1), Deno.execPath(), "eval", "--no-config", REDIRECTOR],
      stdout: "piped",
    }).spawn();
    await outside.stdout.values().next();
    let reached = 0;
    await using _inside = Deno.serve({ port: 8000, onListen() {} }, ({ url }) => {
      const to = new URL(url).searchParams.get("to");
      if (to) return Response.redirect(to);
      reached++;
      return new Response("Private");
    });
    await using moot = await scratchMoot();
    await moot.start();
    const via = (host) => `http://${PUBLIC}/?to=http://${host}:8000/`;
    for (const host of ["localhost", "0177.1", "[::ffff:7f00:1]", SERVER_ADDRESS, OWN]) {
      assert.match(await fetchIn(moot, { url: via(host) }), /redirects to a private address/);
    }
    const outAndBack = `http://localhost:8000/?to=${via("localhost")}`;
    assert.match(await fetchIn(moot, { url: outAndBack }), /redirects to a private address/);
    assert.equal(await fetchIn(moot, { url: `http://${PUBLIC}/?to=http://${PUBLIC}/` }), 12);

    await using device = await remoteDevice(enter, `https://${SERVER_ADDRESS}:4311`);
    await device.json(["pair", "--code", (await moot.json(["pair", "--lan"])).code]);
    await device.assertRefused(
      ["ask", "Go?", "--attach", "http://localhost:8000"],
      /only the owner/,
    );
    const allowed = await device.run(["ask", "Go?", "--attach", `http://${PUBLIC}`]);
    assert.match(allowed.stderr, /12 characters/);
    assert.equal(reached, 0);
    assert.equal(await fetchIn(moot, { url: "http://localhost:8000" }), 7);
  },
);

networkTest(
  import.meta,
  "a company's proxy and authority are used, and the page gets no sign-in",
  async () => {
    const { authority, cert, key } = await makeAuthority(["wiki.test"]);
    const seen = [];
    await using wiki = Deno.serve({ port: 0, cert, key, onListen() {} }, ({ headers }) => {
      seen.push(...headers.keys());
      return new Response("Inside");
    });
    await using proxy = await startProxy(wiki.addr.port, "ann:p@ss");
    const file = join(Deno.makeTempDirSync(), "authority.pem");
    Deno.writeTextFileSync(file, authority);
    const HTTPS_PROXY = `http://ann:p%40ss@${proxy.address}`;
    const url = "https://wiki.test/";
    for (const trust of [{ SSL_CERT_FILE: file }, { DENO_CERT: file }]) {
      await using moot = await scratchMoot({ env: { HTTPS_PROXY, ...trust } });
      await moot.start();
      assert.equal(await fetchIn(moot, { url }), 6);
      assert.equal(await fetchIn(moot, { url: `https://127.0.0.1:${wiki.addr.port}` }), 6);
      assert.match(await fetchIn(moot, { url: "https://other.test/" }), /could not be fetched/);
      assert.match(await fetchIn(moot, { url, publicOnly: true }), /cannot check/);
    }
    assert.ok(!seen.some((name) => name.includes("authorization")));
    await using wary = await scratchMoot({ env: { HTTPS_PROXY } });
    await wary.start();
    assert.match(await fetchIn(wary, { url }), /could not be fetched.*certificate/i);
  },
);

networkTest(
  import.meta,
  "a request goes to the judged address, whatever its name says by then",
  async () => {
    await using web = Deno.serve(
      { port: 0, onListen() {} },
      () => new Response(null, { status: 204 }),
    );
    await using proxy = await startProxy(web.addr.port, "ann:pw");
    const url = new URL(`http://renamed.test:${web.addr.port}`);
    const judged = { url, addresses: [{ address: "127.0.0.2", family: 4 }], proxy: null };
    assert.equal((await get(judged, true)).resume().statusCode, 204);
    const proxied = { ...judged, proxy: new URL(`http://ann:pw@${proxy.address}`) };
    assert.equal((await get(proxied, true)).resume().statusCode, 204);
    assert.equal(proxy.tunnels[0].target, `127.0.0.2:${web.addr.port}`);
  },
);
