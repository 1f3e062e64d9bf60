import { api, read } from "../api.ts";
import { DemoButton } from "../meeting/welcome.tsx";
import { Loaded, Page, useLoad } from "../ui/index.ts";
import { ReviewForm } from "./review_form.tsx";

export function ReviewComposer() {
  const loaded = useLoad(() =>
    Promise.all([
      read(api.connections.$get({ query: {} })),
      read(api.workspaces.recent.$get()),
      read(api.playbooks.$get()),
    ])
  );
  return (
    <Page
      title="What should the council review?"
      lead="Each member searches blind. Every finding is kept, and the others try to refute it."
      actions={<DemoButton review variant="quiet" small />}
    >
      <Loaded of={loaded}>
        {([connections, recent, playbooks]) => (
          <ReviewForm connections={connections} recent={recent} playbooks={playbooks} />
        )}
      </Loaded>
    </Page>
  );
}
