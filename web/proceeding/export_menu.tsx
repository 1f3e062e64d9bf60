import type { ExportFormat } from "../../src/reports/formats.ts";
import { api, download } from "../api.ts";
import { copy, Menu, type MenuItem } from "../ui/index.ts";

interface Props {
  id: string;
  review?: boolean;
  decides: boolean;
}

/** For a meeting or a jury. Only a review has findings to give to other tools. */
export function ExportMenu({ id, review = false, decides }: Props) {
  const exported = (format: ExportFormat) =>
    api.meetings[":id"].export.$get({ param: { id }, query: { format } });
  const file = (format: ExportFormat, label: string): MenuItem => ({
    label,
    icon: "download",
    onSelect: () => download(exported(format)),
  });
  const items = [
    {
      label: "Copy as Markdown",
      icon: "copy",
      onSelect: async () => copy(await (await exported("markdown")).text()),
    } as const,
    file("html", "Web page"),
    file("markdown", "Markdown"),
    decides && file("adr", "Decision record"),
    file("json", "JSON"),
    review && file("sarif", "SARIF"),
    review && file("gitlab", "GitLab code quality"),
    file("record", "Record, for moot verify"),
  ];
  return <Menu variant="quiet" small icon="download" items={items}>Export</Menu>;
}
