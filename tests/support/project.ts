// A small project with installed dependencies, laid out as npm and pip leave them.
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import {
  chmodSync,
  existsSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  symlinkSync,
} from "node:fs";
import { join } from "node:path";
import { systemPath } from "./moot.ts";
import { makeRepo, writeFiles } from "./repo.ts";

export const hasProgram = (name) => existsSync(join(systemPath(), name));

export const PRICES = "packages/prices/index.js";
export const total = (body) => `exports.total = (price, count) => ${body};\n`;
export const RIGHT = total("price * count");
export const WRONG = total("price - count");

/** `shop-test` is a third-party runner that loads the project's own package by way of a link. */
export function nodeProject(path, prices = total("price + count")) {
  const repo = makeRepo(path, {
    ".gitignore": "node_modules/\n.env\n",
    "package.json": JSON.stringify({ workspaces: ["packages/*"], scripts: { test: "shop-test" } }),
    "packages/prices/package.json": JSON.stringify({ name: "@shop/prices", version: "1.0.0" }),
    [PRICES]: prices,
  });
  repo.write({
    ".env": "TOKEN=owners-secret\n",
    "node_modules/shop-test/cli.js": [
      "#!/usr/bin/env node",
      'const found = require("@shop/prices").total(3, 4);',
      "console.log(`3 x 4 = ${found}`);",
      "process.exit(found === 12 ? 0 : 1);\n",
    ].join("\n"),
    "packages/prices/node_modules/rounding/index.js": "module.exports = Math.round;\n",
  });
  chmodSync(join(path, "node_modules/shop-test/cli.js"), 0o755);
  for (const folder of [".bin", "@shop"]) mkdirSync(join(path, "node_modules", folder));
  symlinkSync("../shop-test/cli.js", join(path, "node_modules/.bin/shop-test"));
  symlinkSync(join(path, "packages/prices"), join(path, "node_modules/@shop/prices"));
  return repo;
}

/** Makes a virtual environment, and returns its site-packages folder. */
export function makeVenv(folder) {
  const env = { PATH: systemPath() };
  execFileSync("python3", ["-m", "venv", "--without-pip", folder], { env });
  return join(folder, "lib", readdirSync(join(folder, "lib"))[0], "site-packages");
}

export function pythonProject(path) {
  const repo = makeRepo(path, { ".gitignore": ".venv\n", "src/shop.py": "TOTAL = 12\n" });
  const packages = makeVenv(join(path, ".venv"));
  const launcher =
    `#!${path}/.venv/bin/python3\nimport shop\nassert shop.TOTAL == 12, shop.TOTAL\n`;
  writeFiles(path, { ".venv/bin/shop-test": launcher });
  chmodSync(join(path, ".venv/bin/shop-test"), 0o755);
  return { ...repo, packages };
}

/** Every file of a working tree with its mode and content, and the index and HEAD of its `.git`. */
export function snapshot(folder, below = "") {
  const names = below === ".git" ? ["HEAD", "index", "config"] : readdirSync(join(folder, below));
  return names.sort().flatMap((name) => {
    const own = join(below, name);
    const path = join(folder, below, name);
    const stats = lstatSync(path);
    if (stats.isDirectory()) return [own, ...snapshot(folder, own)];
    const content = stats.isSymbolicLink() ? readlinkSync(path) : readFileSync(path);
    return `${own} ${stats.mode} ${createHash("sha256").update(content).digest("hex")}`;
  });
}
