export const EXPORT_FORMATS = {
  markdown: { extension: "md", type: "text/markdown" },
  json: { extension: "json", type: "application/json" },
  html: { extension: "html", type: "text/html" },
  adr: { extension: "adr.md", type: "text/markdown" },
  sarif: { extension: "sarif", type: "application/sarif+json" },
  gitlab: { extension: "gitlab.json", type: "application/json" },
  record: { extension: "jsonl", type: "application/jsonl" },
};
export type ExportFormat = keyof typeof EXPORT_FORMATS;
export const FORMAT_NAMES = Object.keys(EXPORT_FORMATS) as ExportFormat[];
