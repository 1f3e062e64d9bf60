import { basename } from "node:path";
import { read } from "../../client/client.ts";
import { refuseOversize } from "../../contract/document_limits.ts";
import { describeImages } from "../../contract/document_words.ts";
import { Refusal } from "../../rules/core/refusal.ts";
import { attachmentSize } from "../attachments.ts";
import { type Command, command } from "../command.ts";

export const documentCommands: Command[] = [
  command({
    name: "documents read",
    args: "FILE",
    summary: "Print the text that Moot reads from a file, secrets and all",
    details: "It needs no server. Whatever could not be read is named on standard error.",
    needs: ["read", "env", "run"],
    async run(context, [path]) {
      const name = basename(path);
      refuseOversize(name, await attachmentSize(path));
      const { collect, readDocument } = await import("../../documents/read.ts");
      let text = "";
      const file = await collect(name, (await Deno.open(path)).readable);
      const report = await readDocument(name, file, (piece) => text += piece);
      if (report.problem) throw new Refusal("invalid", `${name}: ${report.problem}`);
      if (report.imageOnly && report.images) {
        const instead = `Attached, it gives members that can see ${describeImages(report.images)}.`;
        throw new Refusal(
          "invalid",
          `${name}: It has no text, as in a scan or an image. ${instead}`,
        );
      }
      for (const warning of report.warnings) context.warn(`${name}: ${warning}`);
      const images = report.images?.map(({ base64: _, ...facts }) => facts);
      if (images) context.note(`${name}: members that can see get ${describeImages(images)}.`);
      context.result({ name, ...report, images, text }, text);
    },
  }),
  command({
    name: "documents forget",
    args: "ID",
    summary: "Remove the text and pictures of a meeting's documents",
    details: "Their names, and what members quoted, stay on the record.",
    async run(context, [id]) {
      const route = (await context.api()).meetings[":id"].documents;
      const before = await read(route.$get({ param: { id } }));
      if (!before.kept) return context.result(before, "It keeps no document's text.");
      const names = before.documents.map(({ name }) => name).join(", ");
      context.confirm(`This removes the text of ${names}. A later session cannot read it.`);
      context.result(await read(route.$delete({ param: { id } })), `Removed the text of ${names}.`);
    },
  }),
];
