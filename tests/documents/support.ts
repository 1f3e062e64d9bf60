import { strFromU8, strToU8, unzipSync, zipSync, zlibSync } from "fflate";
import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { join } from "node:path";
import { Attachments } from "../../src/documents/attachments.ts";
import { runProcess } from "../../src/host/process.ts";
import { startFakeProvider } from "../support/fake_provider/mod.ts";
import { inProcessMoot, mootInvocation, ROOT } from "../support/moot.ts";
import { seatMembers } from "../support/seats.ts";

export const fixture = (name) => Deno.readFileSync(join(ROOT, "tests/documents/fixtures", name));

export const bytesOf = (content) => typeof content === "string" ? strToU8(content) : content;

export const zipOf = (files, options) =>
  zipSync(
    Object.fromEntries(Object.entries(files).map(([name, content]) => [name, bytesOf(content)])),
    options,
  );

/** What the built program's reader makes of a file: `{ text, characters, warnings, problem }`. */
export async function read(name, content) {
  const { stdout, stderr } = await runProcess({
    ...mootInvocation(["--child", "reader", name]),
    env: { DENO_DIR: join(ROOT, ".cache/deno") },
    stdin: bytesOf(content),
  });
  return { text: stdout, ...JSON.parse(stderr) };
}

export function assertHas(text, phrases, label) {
  assert.deepEqual(phrases.filter((phrase) => !text.includes(phrase)), [], `${label}:\n${text}`);
}

export const textOf = async (name) => (await read(name, fixture(name))).text;

/** A fixture with one of its XML parts changed. */
export function amended(name, part, change) {
  const files = unzipSync(fixture(name));
  return zipOf({ ...files, [part]: change(files[part] && strFromU8(files[part])) });
}

/** A PDF from its pages' content streams, which may be deflated already. */
export function pdfOfStreams(streams, font = "/BaseFont/Helvetica") {
  const kids = streams.map((_, at) => `${4 + 2 * at} 0 R`).join(" ");
  const objects = [
    ["<</Type/Catalog/Pages 2 0 R>>"],
    [`<</Type/Pages/Count ${streams.length}/Kids[${kids}]/MediaBox[0 0 612 792]>>`],
    [`<</Type/Font/Subtype/Type1${font}>>`],
    ...streams.flatMap((stream, at) => {
      const data = typeof stream === "string" ? zlibSync(strToU8(stream)) : stream;
      return [
        [`<</Type/Page/Parent 2 0 R/Resources<</Font<</F 3 0 R>>>>/Contents ${5 + 2 * at} 0 R>>`],
        [`<</Filter/FlateDecode/Length ${data.length}>>\nstream\n`, data, "\nendstream"],
      ];
    }),
  ].map((parts, at) => Buffer.concat([`${at + 1} 0 obj\n`, ...parts, "\nendobj\n"].map(bytesOf)));
  const header = "%PDF-1.4\n";
  let offset = header.length;
  const table = objects.map(({ length }) =>
    `${`${(offset += length) - length}`.padStart(10, "0")} 00000 n \n`
  );
  const size = objects.length + 1;
  const trailer = `xref\n0 ${size}\n0000000000 65535 f \n${table.join("")}` +
    `trailer\n<</Size ${size}/Root 1 0 R>>\nstartxref\n${offset}\n%%EOF`;
  return new Uint8Array(Buffer.concat([header, ...objects, trailer].map(bytesOf)));
}

const WORDS =
  ("the of and to in a is that for with shall be by on as or any party supplier customer " +
    "service notice period agreement schedule delivery payment invoice report review data system " +
    "provide written within days under each other section may not such including terms").split(" ");

/** Lines of contract-like words; the same for the same seed. */
export function filler(lines, seed = 1) {
  const word = () => WORDS[(seed = seed * 48271 % 2147483647) % WORDS.length];
  return Array.from({ length: lines }, () => `${Array.from({ length: 13 }, word).join(" ")}.`);
}

export const BURIED_FACT = "The penalty for late turbine commissioning is 7,431 euros a day.";

/** 500 full pages, with the fact halfway down page 400. */
export function longPdf() {
  return pdfOfStreams(Array.from({ length: 500 }, (_, at) => {
    const lines = filler(48, at + 1).with(24, at === 399 ? BURIED_FACT : `Clause ${at + 1}.`);
    return `BT /F 10 Tf 14 TL 50 750 Td ${lines.map((line) => `(${line}) '`).join("\n")} ET`;
  }));
}

/** A meeting's folder that holds these texts, as if they had been uploaded and claimed. */
export async function scratchMeeting(texts) {
  const dataDir = await Deno.makeTempDir({ prefix: "moot-documents-" });
  const folder = join(dataDir, "meeting");
  await Deno.mkdir(join(folder, "documents"), { recursive: true });
  const facts = Object.entries(texts).map(([name, text], at) => {
    const id = `${at}`.padStart(32, "0");
    Deno.writeTextFileSync(join(folder, "documents", `${id}.txt`), text);
    return { id, name, characters: text.length, warnings: [], problem: null };
  });
  return {
    dataDir,
    folder,
    facts,
    attachments: new Attachments(dataDir),
    [Symbol.asyncDispose]: () => Deno.remove(dataDir, { recursive: true }),
  };
}

/** Use with `await using`. A running Moot whose members are answered by `script`. */
export async function council(script, count = 2) {
  await using stack = new AsyncDisposableStack();
  const provider = stack.use(startFakeProvider(script));
  const moot = stack.use(await inProcessMoot());
  await seatMembers(moot, provider, { count });
  const owned = stack.move();
  return {
    moot,
    provider,
    /** Saves the files in Moot's working folder, and gives the flags that attach them. */
    attach: (files) =>
      Object.entries(files).flatMap(([name, content]) => {
        Deno.writeFileSync(join(moot.cwd, name), bytesOf(content));
        return ["--attach", name];
      }),
    [Symbol.asyncDispose]: () => owned.disposeAsync(),
  };
}
