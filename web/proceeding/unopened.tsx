import { Refusal } from "../../src/rules/core/refusal.ts";
import { OrganiseMenu } from "../history/organise_menu.tsx";
import { Empty, ErrorNotice, LinkButton, Loading, Page } from "../ui/index.ts";
import type { Followed } from "./use_proceeding.ts";

/** What stands in place of a record that has not arrived, or cannot. */
export function Unopened({ id, state, connected, error, retry }: Followed & { id: string }) {
  if (state && !error || error instanceof Refusal && error.code === "not-found") {
    return (
      <Page title="Not found">
        <Empty
          icon="search"
          title="There is no such record"
          actions={<LinkButton href="/">Start a meeting</LinkButton>}
        >
          It may have been deleted, or the link may be incomplete.
        </Empty>
      </Page>
    );
  }
  if (!error) {
    return <Loading>{connected ? "Opening the record…" : "Waiting for the server…"}</Loading>;
  }
  return (
    <Page title="This record cannot be opened" actions={<OrganiseMenu id={id} />}>
      <ErrorNotice error={error} onRetry={retry} />
    </Page>
  );
}
