// The parts that read one format. Those that open a container, and so use these, are not listed.
import { loadPart } from "./packed.ts";

interface Parts {
  text: typeof import("./text.ts");
  html: typeof import("./html.ts");
  pdf: typeof import("./pdf.ts");
  image: typeof import("./image.ts");
  office: typeof import("./office.ts");
  sheets: typeof import("./sheets.ts");
}

export const part = <Name extends keyof Parts>(name: Name): Promise<Parts[Name]> => loadPart(name);
