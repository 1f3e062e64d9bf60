import { LinkButton } from "./button.tsx";
import { Page } from "./layout.tsx";
import { Empty } from "./states.tsx";

export function NotFound({ what = "page", children }: { what?: string; children?: string }) {
  const home = <LinkButton href="/">Start a meeting</LinkButton>;
  return (
    <Page title="Not found">
      <Empty icon="search" title={`There is no such ${what}`} actions={home}>{children}</Empty>
    </Page>
  );
}
