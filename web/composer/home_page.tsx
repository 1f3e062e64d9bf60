import { Page } from "../ui/index.ts";

export function HomePage() {
  return <Page title="New meeting" />;
}
