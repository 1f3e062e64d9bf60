import { Page } from "../ui/index.ts";

export function ArchivePage() {
  return <Page title="Archive" />;
}
