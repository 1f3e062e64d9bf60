import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { brotliCompressSync, gzipSync } from "node:zlib";
import { isPublicAddress, recordedAddress } from "../../src/documents/web/addresses.ts";
import { fetchDocument } from "../../src/documents/web/download.ts";
import { proxyFor } from "../../src/documents/web/proxies.ts";
import { agreeable } from "../support/fake_provider/mod.ts";
import { assertHas, council, filler, pdfOfStreams } from "./support.ts";

const html = (body, type = "text/html") => () =>
  new Response(body, { headers: { "content-type": type } });
const page = (body) =>
  html(
    `<!doctype html><html><head><title>Night trains</title></head><body>
    <nav><a href="/">Home</a> Site menu</nav>${body}<footer>All rights reserved</footer></body></html>`,
  );
const ARTICLE = filler(12).map((line) => `<p>${line} ${line}</p>`).join("");

function site(pages) {
  const requests = [];
  const server = Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, (request) => {
    const { pathname } = new URL(request.url);
    requests.push(Object.fromEntries(request.headers));
    return pages[pathname.slice(1)]?.(request) ?? new Response("Gone", { status: 404 });
  });
  return Object.assign(server, { url: `http://127.0.0.1:${server.addr.port}`, requests });
}

Deno.test("an address is public only if it is routed, in any of its forms", () => {
  const closed = "127.0.0.1 0.0.0.0 10.1.2.3 172.31.0.1 192.168.1.1 169.254.1.1 100.64.0.1 " +
    "224.0.0.1 :: ::1 fe80::1 fd00::1 fec0::1 ::ffff:127.0.0.1 ::ffff:a00:1 ::7f00:1 " +
    "64:ff9b::a00:1 2002:7f00:1::1";
  assert.deepEqual(closed.split(" ").filter((each) => isPublicAddress(each)), []);
  for (const open of ["11.0.0.2", "::ffff:11.0.0.2", "64:ff9b::b00:2", "2a00::1"]) {
    assert.ok(isPublicAddress(open), open);
  }
  assert.ok(!isPublicAddress("::ffff:11.0.0.2", ["11.0.0.2"]));
});

Deno.test("an address is recorded without its credentials", () => {
  const url = "https://ann:pw@a.test/b?id=7&access_token=x&X-Amz-Signature=y&sig=z&q=a%20b#key=k";
  assert.equal(recordedAddress(new URL(url)), "https://a.test/b?id=7&q=a%20b");
});

Deno.test("the proxy variables choose a proxy by scheme, name and range", () => {
  const env = { https_proxy: "proxy.test:8080", NO_PROXY: ".inside.test, 10.0.0.0/8" };
  const chosen = (url) => proxyFor(new URL(url), (name) => env[name])?.host;
  assert.equal(chosen("https://notinside.test"), "proxy.test:8080");
  for (const url of ["http://a.test", "https://a.inside.test", "https://10.1.1.1"]) {
    assert.equal(chosen(url), undefined);
  }
});

Deno.test("a fetch is bounded, and passes a sign-in only to its own site", async () => {
  await using other = site({ end: html("The end") });
  const packed = (coding, body) => () =>
    new Response(body, { headers: { "content-encoding": coding } });
  await using web = site({
    loop: ({ url }) => Response.redirect(url),
    away: () => Response.redirect(`${other.url}/end`),
    file: () => Response.redirect("file:///notes.txt"),
    bomb: packed("gzip", gzipSync(Buffer.alloc(60e6))),
    cut: packed("gzip", gzipSync(filler(500).join()).subarray(0, 300)),
    small: packed("br", brotliCompressSync("Unpacked")),
    stalls: () =>
      new Response(new ReadableStream({ start: (body) => body.enqueue(Buffer.from("a")) })),
    locked: () => new Response("Sign in", { status: 401 }),
  });
  const get = (path, terms) => fetchDocument(`${web.url}/${path}`, { publicOnly: false, ...terms });
  await assert.rejects(get("loop"), /redirects more than 5 times/);
  await assert.rejects(get("file"), /not a valid http/);
  await assert.rejects(get("bomb"), /over 50 MB/);
  await assert.rejects(get("cut"), /cut short/);
  await assert.rejects(get("stalls", { seconds: 0.2 }), /took over/);
  await assert.rejects(get("locked"), /401 Unauthorized. It may need a sign-in/);
  await assert.rejects(get("missing"), /404 Not Found/);
  assert.equal(await (await get("small")).file.text(), "Unpacked");

  const signedIn = `${web.url.replace("//", "//ann:p%40ss@")}/away`;
  const { source } = await fetchDocument(signedIn, { publicOnly: false });
  assert.deepEqual([source.url, source.redirectedTo], [`${web.url}/away`, `${other.url}/end`]);
  assert.equal(web.requests.at(-1).authorization, `Basic ${btoa("ann:p@ss")}`);
  assert.deepEqual(
    Object.keys(other.requests[0]).sort(),
    ["accept", "accept-encoding", "connection", "host", "user-agent"],
  );

  const before = web.requests.length;
  for (const host of ["localhost", "0x7f.1", "2130706433", "[::ffff:127.0.0.1]"]) {
    const url = `http://${host}:${web.addr.port}/small`;
    await assert.rejects(fetchDocument(url, { publicOnly: true }), /private address/);
  }
  assert.equal(web.requests.length, before);
});

Deno.test("a page gives its main text, or all of it where that would lose the substance", async () => {
  const replies = filler(12, 5).map((line) => `<div class="comment">Reply: ${line}</div>`).join("");
  await using web = site({
    "article": page(`<article>${ARTICLE}</article>`),
    "thread": page(`<article>${ARTICLE}</article><div id="comments">${replies}</div>`),
    "callout": page(`<article>${ARTICLE}<aside>Never on Sundays</aside></article>`),
    "dose": page(`<article>${ARTICLE}<p>50 <span style="font-family:Symbol">m</span>g</article>`),
    "form": page(`<article>${ARTICLE}<p>Seats: <input value="90"></article>`),
    "odd": html("<p>1\ue0009</p>"),
    "header": html(Buffer.from("<p>5 \xa4</p>", "latin1"), "text/html; charset=iso-8859-15"),
    "meta": html(Buffer.from('<meta charset="koi8-r"><p>\xc4\xc1</p>', "latin1")),
    "plain.html": html(Buffer.from("<b>5 \xa4</b>", "latin1"), "text/plain; charset=iso-8859-15"),
    "paper": html(pdfOfStreams(["BT /F 10 Tf 50 750 Td (Sleeper cars) Tj ET"]), "text/plain"),
    "app": html('<title>App</title><div id="root"></div><script src="a.js"></script>'),
    "empty": html(""),
    "login": page('<form>Sign in <input type="password"></form>'),
  });
  await using held = await council(agreeable);
  const { moot, provider } = held;
  const call = async (path, options) => await (await moot.fetch(`/api/${path}`, options)).json();
  async function textAt(path) {
    const body = JSON.stringify({ url: `${web.url}/${path}` });
    const { id, error } = await call("documents/fetch", { method: "POST", body });
    return error?.message ?? (await call(`documents/${id}/preview`)).text;
  }
  const article = await textAt("article");
  assertHas(article, ["# Night trains", ...filler(12)], "article");
  assert.doesNotMatch(article, /Site menu|All rights/);
  assertHas(await textAt("thread"), filler(12, 5), "thread");
  assert.match(await textAt("callout"), /Never on Sundays/);
  assert.match(await textAt("dose"), /50 μg/);
  assert.match(await textAt("form"), /Seats: 90/);
  assert.equal(await textAt("odd"), "1�9");
  assert.equal(await textAt("header"), "5 €");
  assert.equal(await textAt("meta"), "да");
  assert.equal(await textAt("plain.html"), "<b>5 €</b>");
  assert.match(await textAt("paper"), /Sleeper cars/);
  assert.match(await textAt("app"), /empty, or is drawn by scripts/);
  assert.match(await textAt("empty"), /empty, or is drawn by scripts/);
  assert.match(await textAt("login"), /asks for a sign-in/);

  const refused = await moot.run(["ask", "Go?", "--attach", `${web.url}/missing`]);
  assert.deepEqual([refused.code, provider.requests.length], [1, 0]);
  const { id } = await moot.json(["ask", "Go?", "--attach", `${web.url}/article?token=hush`]);
  const sent = JSON.stringify(provider.requests);
  assertHas(sent, [`${web.url}/article`, filler(12)[3]], "prompts");
  const record = (await moot.run(["export", id, "--format", "record"])).stdout;
  assert.match(record, /"fetchedAt":"\d{4}-/);
  assert.doesNotMatch(sent + record, /hush/);
});
