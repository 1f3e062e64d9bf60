// A subscription's refresh token works once, so a new one must reach the owner's own file.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { ContextsByCaller } from "../../../src/members/kept.ts";
import { makeAuthority, startGateway, startProxy } from "../../support/company_network.ts";
import { testWith } from "../../support/moot.ts";
import { hasTool, toolPath } from "../../support/tools.ts";
import { bench, plant } from "./support.ts";

const launcher = (type, env, flags = "") =>
  `#!/bin/sh\n${
    Object.entries(env).map(([name, value]) => `export ${name}='${value}'\n`).join("")
  }exec '${toolPath(type)}' ${flags} "$@"`;

/** Two turns, of which the second must carry on from the first. Gives the tokens that they used. */
async function twoTurns(it, type) {
  await using contexts = new ContextsByCaller();
  for (const blocks of [["1"], ["1", "2"]]) {
    const reply = await it.inside("speak", { type }, { blocks, keeping: contexts.of("A", 1e5) });
    assert.equal(reply.fault, undefined);
  }
  assert.match(it.provider.requests.at(-1).text, /Said before/);
  return it.provider.requests.map(({ headers }) => headers.authorization);
}

const jwt = (claims) =>
  [{ alg: "none" }, claims, "unsigned"].map((part) =>
    Buffer.from(JSON.stringify(part)).toString("base64url")
  ).join(".");

testWith({ codex: hasTool("codex") }, "codex refreshes the owner's own sign-in", async () => {
  await using it = await bench(() => "Said before.", { signedIn: false });
  const account = {
    "https://api.openai.com/auth": { chatgpt_account_id: "account", chatgpt_plan_type: "plus" },
  };
  const tokensUntil = (exp, refresh_token) => ({
    id_token: jwt(account),
    access_token: jwt({ exp }),
    refresh_token,
  });
  const fresh = tokensUntil(4e9, "second");
  let refreshes = 0;
  await using issuer = Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, (request) => {
    if (!request.url.endsWith("/token")) return new Response(null, { status: 404 });
    refreshes++;
    return Response.json(fresh);
  });
  const origin = `http://127.0.0.1:${issuer.addr.port}`;
  const tokens = { ...tokensUntil(1, "first"), account_id: "account" };
  plant(it.home, {
    ".codex/auth.json": JSON.stringify({ tokens, last_refresh: "2020-01-01T00:00:00Z" }),
  });
  const flags =
    `exec --disable enable_request_compression -c openai_base_url=${it.provider.url}/codex/v1 -c chatgpt_base_url=${origin}`;
  plant(it.root, {
    "bin/codex": launcher("codex", { CODEX_REFRESH_TOKEN_URL_OVERRIDE: `${origin}/token` }, flags)
      .replace("\n", "\nshift\n"),
  });
  assert.deepEqual(await twoTurns(it, "codex"), Array(2).fill(`Bearer ${fresh.access_token}`));
  assert.equal(
    JSON.parse(readFileSync(join(it.home, ".codex/auth.json"))).tokens.refresh_token,
    "second",
  );
  assert.equal(refreshes, 1);
});

for (const moved of [false, true]) {
  const name = `claude refreshes the owner's own sign-in${moved ? " in CLAUDE_CONFIG_DIR" : ""}`;
  testWith({ claude: hasTool("claude") }, name, async () => {
    await using it = await bench(() => "Said before.", { signedIn: false });
    const certificates = await makeAuthority(["platform.claude.com", "api.anthropic.com"]);
    const scopes = ["user:inference", "user:profile"];
    let refreshes = 0;
    await using gateway = startGateway(certificates, it.provider, (request) => {
      if (!request.url.endsWith("/oauth/token")) return undefined;
      refreshes++;
      return Response.json({
        access_token: "fresh",
        refresh_token: "second",
        expires_in: 36_000,
        scope: scopes.join(" "),
      });
    });
    await using proxy = await startProxy(gateway.addr.port, "user:word");
    const folder = join(it.home, moved ? "elsewhere" : ".claude");
    if (moved) it.env.CLAUDE_CONFIG_DIR = folder;
    const claudeAiOauth = { accessToken: "stale", refreshToken: "first", expiresAt: 1, scopes };
    plant(folder, { ".credentials.json": JSON.stringify({ claudeAiOauth }) });
    plant(it.root, {
      "authority.pem": certificates.authority,
      "bin/claude": launcher("claude", {
        HTTPS_PROXY: `http://user:word@${proxy.address}`,
        NODE_EXTRA_CA_CERTS: join(it.root, "authority.pem"),
      }),
    });
    assert.deepEqual(await twoTurns(it, "claude"), ["Bearer fresh", "Bearer fresh"]);
    assert.equal(
      JSON.parse(readFileSync(join(folder, ".credentials.json"))).claudeAiOauth.refreshToken,
      "second",
    );
    assert.equal(refreshes, 1);
  });
}

testWith(
  { claude: hasTool("claude") },
  "claude keeps the API key that its sign-in made",
  async () => {
    await using it = await bench(() => "Said before.", { signedIn: false });
    plant(it.home, { ".claude.json": JSON.stringify({ primaryApiKey: "dummy-console-key" }) });
    plant(it.root, {
      "bin/claude": launcher("claude", { ANTHROPIC_BASE_URL: it.provider.baseUrl("claude") }),
    });
    await twoTurns(it, "claude");
    assert.equal(it.provider.requests[1].headers["x-api-key"], "dummy-console-key");
  },
);
