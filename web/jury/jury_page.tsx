import { Page } from "../ui/index.ts";

export function JuryPage(_props: { id: string }) {
  return <Page title="Jury" />;
}
