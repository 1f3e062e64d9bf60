import assert from "node:assert/strict";
import { existsSync, globSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import MarkdownIt from "markdown-it";
import { ROOT } from "../support/moot.ts";

const tokensOf = (path) => new MarkdownIt().parse(readFileSync(path, "utf8"), {});

/** As GitHub makes them from headings. */
const anchorsOf = (path) =>
  tokensOf(path).filter((_, at, all) => all[at - 1]?.type === "heading_open")
    .map(({ content }) => content.toLowerCase().replace(/[^\w -]/g, "").replaceAll(" ", "-"));

const linksOf = (path) =>
  tokensOf(path).flatMap(({ children }) => children ?? [])
    .map((token) => token.attrGet("href") ?? token.attrGet("src"))
    .filter((link) => link && !link.startsWith("https://"));

Deno.test("every link in the manual leads to a file, and to a heading in it", () => {
  const pages = globSync(["*.md", "docs/*.md"], { cwd: ROOT });
  assert.ok(pages.includes("README.md"));
  const broken = pages.flatMap((page) =>
    linksOf(join(ROOT, page)).filter((link) => {
      const [file, anchor] = link.split("#");
      const path = file ? join(ROOT, dirname(page), file) : join(ROOT, page);
      return !existsSync(path) || anchor && !anchorsOf(path).includes(anchor);
    }).map((link) => `${page}: ${link}`)
  );
  assert.deepEqual(broken, []);
});
