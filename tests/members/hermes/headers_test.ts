import assert from "node:assert/strict";
import { testWith } from "../../support/moot.ts";
import { hasTool } from "../../support/tools.ts";
import { bench } from "../cli/support.ts";

testWith(
  { hermes: hasTool("hermes") },
  "hermes sends a connection's headers as typed",
  async () => {
    const headers = { "x-gate": "gate-${HOME}-7f3a", "authorization": "Basic abc123def" };
    await using it = await bench((request) => `You sent ${request.headers["x-gate"]}`);
    const baseUrl = it.provider.baseUrl("compatible");
    const target = { type: "compatible", baseUrl, model: "m", contextTokens: 8000, headers };
    const reply = await it.inside("hermes", target, null, {});
    assert.equal(reply.text, "You sent [key]");
    const sent = it.provider.requests.at(-1).headers;
    for (const [name, value] of Object.entries(headers)) assert.equal(sent[name], value);
  },
);
