import assert from "node:assert/strict";
import { exportAs } from "../../src/reports/exports.ts";

export const exported = ({ state, log }, format, title = "A title") =>
  exportAs(format, state, log, { title, url: "", pin: null });

export function assertInOrder(text, parts) {
  let from = 0;
  for (const part of parts) {
    const at = text.indexOf(part, from);
    assert.ok(at >= 0, `"${part}" should follow position ${from} of:\n${text}`);
    from = at + part.length;
  }
}
