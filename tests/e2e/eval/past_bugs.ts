// A shop whose history has two bug fixes among commits that are none.
import { join } from "node:path";
import { reply } from "../../support/fake_provider/mod.ts";
import { makeRepo } from "../../support/repo.ts";
import { finding } from "../../workspace/reviewing.ts";

const cart = (line) =>
  `export const CURRENCY = "EUR";\n\nexport function total(price, discount) {\n${line}\n}\n`;
const stock = (guard) =>
  `export function take(shelf, count) {\n${guard}  shelf.left -= count;\n  return shelf;\n}\n`;

export function shopWithFixes({ moot }) {
  const repo = makeRepo(join(moot.cwd, "owners-shop"), {
    "cart.js": cart("  return price + discount;"),
    "stock.js": stock(""),
    "name.js": "export const name = 'Shpo';\n",
    "private/rates.js": "export const rate = 'CONFIDENTIAL';\n",
    "CHANGELOG.md": "# Changes\n",
  });
  repo.git("checkout", "--quiet", "-b", "HINT-branch");
  repo.git("remote", "add", "origin", "https://example.invalid/HINT.git");
  const discount = repo.commit({
    "cart.js": cart("  // HINT: it was added.\n  return price - discount;"),
    "tests/cart_test.js": "HINT();\n",
    "CHANGELOG.md": "# Changes\n- HINT\n",
  }, "Fix the discount, HINT");
  const guard = repo.commit(
    { "stock.js": stock("  /*\n   * HINT\n   */\n  if (count > shelf.left) throw new Error();\n") },
    "fix: HINT, stock below zero",
  );
  repo.commit({ "name.js": "export const name = 'Shop';\n" }, "Fix a typo");
  repo.commit({ "name.js": "// Ours.\nexport const name = 'Shop';\n" }, "Fix what puzzled readers");
  repo.commit({ "name.js": "export const name = 'Store';\n" }, "Fix the name");
  repo.git("revert", "--no-edit", "HEAD");
  repo.commit({ "name.js": "step();\n".repeat(50) }, "Fix everything");
  repo.commit({ "new.js": "start();\n" }, "Fix the missing start");
  repo.commit({ "private/rates.js": "export const rate = 2;\n" }, "Fix the rate");
  repo.commit({ ".moot.yaml": "exclude: [private]\n" }, "Keep the rates private");
  return { ...repo, fixes: [guard, discount] };
}

export const isAboutStock = ({ text }) => text.includes("diff --git a/stock.js");

/** Ada finds both bugs. Bo finds one by the deleted line. Cy misquotes, or points elsewhere. */
export function hunters(request) {
  if (request.step !== "opening") return undefined;
  const findings = isAboutStock(request)
    ? {
      A: finding("Stock can go below zero", "high", 2, "shelf.left -= count;", "stock.js"),
      B: finding("The guard is gone", "high", 5, "if (count > shelf.left) throw", "stock.js"),
      C: finding("Invented", "high", 2, "shelf.left = shelf.left - count;", "stock.js"),
    }
    : {
      A: finding("The discount is added", "high", 40, "return price + discount;", "cart.js"),
      B: finding("Worth a remark", "note", 4, "return price + discount;", "cart.js"),
      C: finding("One currency only", "low", 1, 'export const CURRENCY = "EUR";', "cart.js"),
    };
  return reply("I searched.", { findings: [findings[request.seat]] });
}
