import assert from "node:assert/strict";
import { request } from "node:http";
import { messages } from "../../src/client/messages.ts";
import { runProcess } from "../../src/host/process.ts";
import { mootInvocation, scratchMoot } from "../support/moot.ts";

/** Unlike fetch, this can send any Host, and a length without its body. */
function statusOf(url, method, headers) {
  return new Promise((resolve, reject) => {
    const sent = request(url, { method, headers, agent: false }, (response) => {
      resolve(response.statusCode);
      sent.destroy();
    }).on("error", reject);
    if (headers["content-length"]) sent.write("{");
    else sent.end();
  });
}

Deno.test("every route refuses a foreign Host or Origin, and a request with no credential", async () => {
  await using moot = await scratchMoot();
  const { url, token } = await moot.start();
  const { paths } = await (await moot.fetch("/api/openapi.json")).json();
  const routes = Object.entries(paths).flatMap(([path, operations]) =>
    Object.entries(operations).map(([method, { summary }]) => [method.toUpperCase(), path, summary])
  );
  assert.deepEqual(routes.filter(([, , summary]) => !summary), []);
  assert.ok(routes.length > 40);
  const open = ["/", "/app.js", "/app.css", "/meetings/0"].map((path) => ["GET", path]);
  const authorization = `Bearer ${token}`;
  for (
    const [method, path] of [
      ...routes,
      ["GET", "/api/openapi.json"],
      ["GET", "/api/nothing"],
      ...open,
    ]
  ) {
    const status = (headers) => statusOf(url + path.replace(/\{\w+\}/g, "0"), method, headers);
    const foreign = [{ host: "moot.example" }, { origin: "https://moot.example" }, {
      origin: "null",
    }, { origin: "http://127.0.0.1:1" }];
    for (const headers of foreign) {
      assert.equal(await status({ authorization, ...headers }), 403, `${method} ${path}`);
    }
    if (path === "/api/pair") continue;
    for (const headers of [{}, { authorization: "Bearer wrong" }]) {
      assert.equal(await status(headers), path.startsWith("/api") ? 401 : 200, `${method} ${path}`);
    }
  }
});

Deno.test("an oversized body is refused before it is read, and a malformed one with its cause", async () => {
  await using moot = await scratchMoot();
  const { url, token } = await moot.start();
  for (const path of ["/api/meetings", "/api/documents?name=big.txt"]) {
    assert.equal(
      await statusOf(url + path, "POST", {
        "authorization": `Bearer ${token}`,
        "content-length": 60e6,
      }),
      413,
    );
  }
  for (const [body, cause] of [["{", /not valid JSON/], [{ brief: "Why?", cycles: 2 }, /cycles/]]) {
    assert.match((await (await moot.fetch("/api/meetings", { body })).json()).error.message, cause);
  }
});

Deno.test("the event stream goes on from Last-Event-ID, and a ticket signs in once", async () => {
  await using moot = await scratchMoot();
  const { id } = await moot.json(["demo"]);
  const ids = [];
  for await (
    const group of messages(
      await moot.fetch(`/api/meetings/${id}/events`, { headers: { "last-event-id": "20" } }),
    )
  ) {
    ids.push(...group.filter(({ event }) => event === "log").map((message) => Number(message.id)));
    if (group.at(-1).event === "live") break;
  }
  assert.deepEqual(ids, [21, 22, 23, 24, 25, 26, 27, 28, 29]);

  const { url } = await moot.server();
  const { token } = await (await moot.fetch("/api/session/ticket", { method: "POST" })).json();
  const signIn = () => statusOf(`${url}/api/session`, "POST", { authorization: `Bearer ${token}` });
  assert.deepEqual([await signIn(), await signIn()], [200, 401]);
});

Deno.test("bash completes commands, subcommands, flags and their choices", async () => {
  await using moot = await scratchMoot();
  const { command, args } = mootInvocation([]);
  const complete = async (...words) => {
    const script = `self=("$@"); moot() { "\${self[@]}" "$@"; }; eval "$(moot completions bash)"
      COMP_WORDS=(moot ${words.join(" ")}); COMP_CWORD=${words.length}; _moot moot ${
      words.at(-1)
    }; echo "\${COMPREPLY[*]}"`;
    return (await runProcess({
      command: "bash",
      args: ["-c", script, "bash", command, ...args],
      env: moot.env,
    })).stdout.trim();
  };
  assert.equal(await complete("rev"), "review");
  assert.equal(await complete("server", "re"), "restart");
  assert.equal(await complete("ask", "--flo"), "--floor");
  assert.equal(await complete("ask", "--floor", "r"), "rounds");
});
