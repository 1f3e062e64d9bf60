import assert from "node:assert/strict";
import {
  addressOf,
  isVendorAddress,
  ollamaAddress,
  recipientOf,
} from "../../../src/members/api/vendors.ts";

const at = (baseUrl, fields) => ({ type: "compatible", baseUrl, ...fields });

Deno.test("an address has one spelling, however it was pasted", () => {
  for (const path of ["", "/", "/v1/", "/v1/chat/completions"]) {
    assert.equal(addressOf(at(` HTTP://LocalHost:8080${path} `)), "http://localhost:8080/v1");
  }
});

Deno.test("a key goes over plain HTTP only to loopback", () => {
  for (const host of ["localhost", "127.0.0.1", "[::1]"]) {
    assert.ok(addressOf(at(`http://${host}/v1`, { key: "k" })));
  }
  for (const host of ["gpu.example", "127.0.0.1.example", "localhost.example"]) {
    assert.throws(() => addressOf(at(`http://${host}/v1`, { key: "k" })), /unencrypted/);
    assert.ok(addressOf(at(`http://${host}/v1`)));
  }
});

Deno.test("a malformed address is refused without being repeated", () => {
  for (
    const url of ["secret:8080", "https://me:secret@a.example", "https://a.example?key=secret"]
  ) {
    assert.throws(
      () => addressOf(at(url)),
      ({ message }) => /^The base URL(?!.*secret)/.test(message),
    );
  }
  assert.throws(() => addressOf(at()), /base URL or a preset/);
});

Deno.test("only the vendor's own address is the vendor", () => {
  assert.ok(isVendorAddress({ type: "openai", baseUrl: "https://api.openai.com/" }));
  assert.ok(!isVendorAddress({ type: "openai", baseUrl: "https://api.openai.com.example/v1" }));
  assert.equal(recipientOf({ type: "anthropic" }), "Anthropic");
  assert.equal(recipientOf({ type: "openai", baseUrl: "https://gate.example/v1" }), "gate.example");
  assert.equal(recipientOf(at(undefined, { preset: "vllm" })), "this machine");
});

Deno.test("Ollama is known by its port too, so that it never truncates unnoticed", () => {
  for (const path of ["", "/v1", "/api"]) {
    assert.equal(ollamaAddress(at(`http://localhost:11434${path}`)), "http://localhost:11434/api");
  }
  assert.equal(ollamaAddress(at("http://localhost:8080/v1")), undefined);
});
