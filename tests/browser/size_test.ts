import assert from "node:assert/strict";
import { scratchMoot } from "../support/moot.ts";
import { appSize, SIZE_LIMIT } from "./chamber.ts";

Deno.test("the web app stays small, and carries no schemas", async () => {
  await using moot = await scratchMoot();
  await moot.start();
  const script = await (await moot.fetch("/app.js")).text();
  assert.ok(!script.includes("ZodError"), "web/ imports a value from a module that imports zod");
  const size = await appSize(moot);
  assert.ok(size < SIZE_LIMIT, `It is ${size} bytes gzipped`);
});
