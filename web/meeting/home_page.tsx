import { api, read } from "../api.ts";
import { Loaded, Page, useLoad } from "../ui/index.ts";
import { MeetingForm } from "./meeting_form.tsx";
import { DemoButton, Welcome } from "./welcome.tsx";

export function HomePage() {
  return (
    <Loaded of={useLoad(() => read(api.connections.$get({ query: {} })))}>
      {(connections) =>
        connections.length === 0 ? <Welcome /> : (
          <Page
            title="What should the council decide?"
            actions={<DemoButton variant="quiet" small />}
          >
            <MeetingForm connections={connections} />
          </Page>
        )}
    </Loaded>
  );
}
