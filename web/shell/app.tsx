import "./shell.css";
import { LocationProvider, Route, Router, useLocation } from "preact-iso";
import { signedIn } from "../api.ts";
import { PairPage } from "../devices/pair_page.tsx";
import { HomePage } from "../meeting/home_page.tsx";
import { MeetingPage } from "../meeting/meeting_page.tsx";
import { Confirmation, Empty, LinkButton, LiveRegions, Page } from "../ui/index.ts";
import { lazyPage } from "../ui/lazy_page.tsx";
import { Sidebar } from "./sidebar.tsx";
import { SignIn } from "./sign_in.tsx";

const ConnectionsPage = lazyPage(async () =>
  (await import("../connections/connections_page.tsx")).ConnectionsPage
);
const ArchivePage = lazyPage(async () => (await import("../history/archive_page.tsx")).ArchivePage);
const JuryComposer = lazyPage(async () => (await import("../jury/jury_composer.tsx")).JuryComposer);
const JuryPage = lazyPage(async () => (await import("../jury/jury_page.tsx")).JuryPage);
const SecurityPage = lazyPage(async () =>
  (await import("../security/security_page.tsx")).SecurityPage
);
const SettingsPage = lazyPage(async () =>
  (await import("../settings/settings_page.tsx")).SettingsPage
);

export function Shell() {
  return (
    <LocationProvider>
      <Screen />
      <Confirmation />
      <LiveRegions />
    </LocationProvider>
  );
}

const focusMain = () => document.querySelector("main")?.focus({ preventScroll: true });

// Keyed, so that nothing of one record's page carries over to the next.
const Meeting = ({ id }: { id: string }) => <MeetingPage key={id} id={id} />;
const Jury = ({ id }: { id: string }) => <JuryPage key={id} id={id} />;

function Screen() {
  if (useLocation().path === "/pair") {
    return (
      <main>
        <PairPage />
      </main>
    );
  }
  if (!signedIn.value) return <SignIn />;
  return (
    <div class="shell">
      <button type="button" class="skip button primary" onClick={focusMain}>Skip to content</button>
      <Sidebar />
      <main tabIndex={-1}>
        <Router>
          <Route path="/" component={HomePage} />
          <Route path="/meetings/:id" component={Meeting} />
          <Route path="/jury" component={JuryComposer} />
          <Route path="/juries/:id" component={Jury} />
          <Route path="/connections" component={ConnectionsPage} />
          <Route path="/archive" component={ArchivePage} />
          <Route path="/security" component={SecurityPage} />
          <Route path="/settings" component={SettingsPage} />
          <Route default component={NotFound} />
        </Router>
      </main>
    </div>
  );
}

function NotFound() {
  return (
    <Page title="Not found">
      <Empty
        icon="search"
        title="There is no such page"
        actions={<LinkButton href="/">Start a meeting</LinkButton>}
      />
    </Page>
  );
}
