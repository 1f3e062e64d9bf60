import { resolve } from "node:path";
import { messageOf } from "../../lib/errors.ts";
import { EXPORT_FORMATS, FORMAT_NAMES } from "../../reports/formats.ts";
import { Refusal } from "../../rules/core/refusal.ts";
import { type Command, command } from "../command.ts";
import { decode } from "../input.ts";
import { holdOnly } from "../permissions.ts";
import { write, writeRaw } from "../terminal.ts";

export const recordCommands: Command[] = [
  command({
    name: "export",
    args: "ID",
    summary: "Write out a meeting or jury",
    flags: {
      format: {
        value: "FORMAT",
        choices: FORMAT_NAMES,
        help: "By default the output's extension, else markdown",
      },
      output: { value: "FILE", help: "Write here, not to standard output" },
    },
    keeps: ["write"],
    async run(context, [id], { output, format }) {
      // The last, as .adr.md is listed after .md.
      format ??= FORMAT_NAMES.findLast((name) =>
        output?.toLowerCase().endsWith(`.${EXPORT_FORMATS[name].extension}`)
      ) ??
        (context.flags.json && !output ? "json" : "markdown");
      const response = await (await context.api()).meetings[":id"].export.$get({
        param: { id },
        query: { format },
      });
      const text = await response.text();
      if (!output || output === "-") {
        return (Deno.stdout.isTerminal() ? write : writeRaw)(Deno.stdout, text);
      }
      await Deno.writeTextFile(output, text).catch((error) => {
        throw new Refusal("invalid", `Cannot write ${output}: ${messageOf(error)}`);
      });
      context.result({ output: resolve(output), format }, "");
      context.note(`Wrote ${output}.`);
    },
  }),
  command({
    name: "verify",
    args: "FILE",
    summary: "Replay an exported record, with no server or model",
    details:
      "Anyone can rehash a forgery, so compare the digest with one from a report or a merge commit.",
    flags: { digest: { value: "HEX", help: "Fail unless the record has this digest" } },
    needs: ["read"],
    async run(context, [file], { digest }) {
      const bytes =
        await (file === "-" ? new Response(Deno.stdin.readable).bytes() : Deno.readFile(file))
          .catch((error) => {
            throw new Refusal("invalid", `Cannot read ${file}: ${messageOf(error)}`);
          });
      const { describeVerified, verifyRecord } = await import("../../reports/verify.ts");
      holdOnly([]); // The record is a stranger's.
      const verified = verifyRecord(await decode(bytes), digest);
      context.result(verified, describeVerified(verified));
    },
  }),
];
