import { Page } from "../ui/index.ts";

export function JuryComposer() {
  return <Page title="Ask a jury" />;
}
