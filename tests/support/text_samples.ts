// Texts of the kinds that people attach, which differ widely in tokens for their length.
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";

const file = (path) => readFileSync(new URL(`../../${path}`, import.meta.url), "utf8");
const bytes = (seed) => createHash("sha512").update(String(seed)).digest();
const number = (seed, below) => bytes(seed).readUInt32BE() % below;

const PROSE = "The committee met on Tuesday to decide whether the migration should go ahead " +
  "before the end of the quarter. Several engineers argued that the backups had never been " +
  "restored in full, and that a failure during the busiest week of the year would cost more " +
  "than another month of running both systems. The finance team disagreed, but accepted a delay.";

const LINES = {
  prose: () => PROSE,
  code: () => file("src/lib/queue.ts") + file("src/store/chain.ts") + file("bin/check_imports.ts"),
  lock: (at) =>
    `"pkg-${at}@1.${at % 40}.2": { "integrity": "sha512-${bytes(at).toString("base64")}" },`,
  csv: (at) => [at, ...[1, 2, 3, 4, 5].map((column) => number([at, column], 1e6) / 100)].join(),
  tsv: (at) => [1, 2, 3, 4, 5, 6].map((column) => number([at, column], 1000)).join("\t"),
  base64: (at) => bytes(at).toString("base64"),
  hex: (at) => bytes(at).toString("hex"),
  dna: (at) => [...bytes(at)].map((byte) => "ACGT"[byte % 4]).join(""),
  chinese: () => "会议决定把数据库迁移推迟到下个季度，因为现有的备份方案还没有经过完整的恢复演练。",
  rareHan: (at) =>
    String.fromCharCode(...[...bytes(at)].map((byte) => 0x4e00 + 80 * byte + at % 80)),
  japanese: () => "委員会は、復旧手順の検証が終わるまでデータベースの移行を延期することを決めた。",
  korean: () => "위원회는 복구 절차 검증이 끝날 때까지 데이터베이스 이전을 미루기로 결정했다.",
  russian: () => "Комитет решил отложить перенос базы данных до проверки резервных копий.",
  german: () => "Der Ausschuss verschiebt die Datenbankumstellung, bis die Sicherung geprüft ist.",
  emoji: (at) => String.fromCodePoint(...[...bytes(at)].map((byte) => 0x1f400 + byte)),
};

export const TEXT_KINDS = Object.keys(LINES);

export function sampleText(kind, characters) {
  let text = "";
  for (let at = 0; text.length < characters; at++) text += `${LINES[kind](at)}\n`;
  return text.slice(0, characters).toWellFormed();
}
