import { Page } from "../ui/index.ts";

export function MeetingPage(_props: { id: string }) {
  return <Page title="Meeting" />;
}
