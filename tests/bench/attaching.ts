// A page, a folder, a pipe and a later document, at their usual size and at ten times that.
import { join } from "node:path";
import { filler } from "../documents/support.ts";
import { agreeable, startFakeProvider } from "../support/fake_provider/mod.ts";
import { scratchMoot } from "../support/moot.ts";
import { seatMembers } from "../support/seats.ts";
import { timed } from "./support.ts";

const SECONDS = 5;

const pageOf = (lines) =>
  `<html><body><nav>Menu</nav><article>${
    filler(lines).map((line) => `<p>${line} <a href="/a">More</a></p>`).join("")
  }</article></body></html>`;

function folderOf(parent, files) {
  const folder = join(parent, `${files}`);
  Deno.mkdirSync(folder);
  for (let at = 1; at <= files; at++) {
    Deno.writeTextFileSync(join(folder, `${at}.md`), filler(65, at).join("\n"));
  }
  return folder;
}

export default async function () {
  await using provider = startFakeProvider(agreeable);
  await using moot = await scratchMoot();
  await seatMembers(moot, provider, { count: 2 });
  await using site = Deno.serve(
    { hostname: "127.0.0.1", port: 0, onListen() {} },
    ({ url }) =>
      new Response(pageOf(Number(url.split("/").at(-1))), {
        headers: { "content-type": "text/html" },
      }),
  );
  const { id } = await moot.json(["ask", "Which?"]);
  const rows = [];
  async function measure(what, args, { stdin, code = 0 } = {}) {
    const seconds = await timed(async () => {
      const result = await moot.run(args, { stdin });
      if (result.code !== code) throw new Error(result.stderr);
    }) / 1000;
    const value = `${seconds.toFixed(1)} s`;
    rows.push({ measure: what, value, target: `under ${SECONDS} s`, met: seconds < SECONDS });
  }
  const ask = (source) => ["ask", "Which?", "--attach", source];
  await measure("A meeting with nothing attached", ["ask", "Which?"]);
  for (const times of [1, 10]) {
    const stdin = filler(1300 * times).join("\n");
    const url = `http://127.0.0.1:${site.addr.port}/${1000 * times}`;
    await measure(`With a page of ${times}00 KB`, ask(url));
    await measure(`With ${times}00 files of 5 KB`, ask(folderOf(moot.cwd, 100 * times)));
    await measure(`With a pipe of ${times}00 KB`, ask("-"), { stdin });
    await measure(`Reconvened with ${times}00 KB`, ["reconvene", id, "And this?"], { stdin });
  }
  await measure("Refusing a folder of 5,000 files", ask(folderOf(moot.cwd, 5000)), { code: 1 });
  return rows;
}
