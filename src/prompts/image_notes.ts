// Tells a member which picture is which, and which it is not shown.
import phrases from "../../data/prompts/images.json" with { type: "json" };
import type { DocumentFacts } from "../rules/core/document.ts";
import { type ChosenImage, withImages } from "../rules/core/images.ts";
import { frame, lines } from "./markup.ts";
import { type Block, block } from "./materials.ts";

export function imageNotes(
  documents: DocumentFacts[],
  chosen: ChosenImage<DocumentFacts>[],
): Block {
  const listed = withImages(documents).flatMap(({ id, name, images }) =>
    images.map(({ page }, at) => {
      const number = 1 + chosen.findIndex((each) => each.document.id === id && each.at === at);
      const piece = images.length > 1 ? `, piece ${at + 1} of ${images.length}` : "";
      const what = name + (page ? `, page ${page}` : piece);
      return `${number ? `Image ${number}` : phrases.hidden}: ${what}`;
    })
  );
  return block(frame(
    "noted",
    {},
    lines(
      chosen.length && phrases.shown,
      ...listed,
      chosen.length < listed.length && phrases.missing,
    ),
  ));
}
