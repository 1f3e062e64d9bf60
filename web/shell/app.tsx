import "./shell.css";
import { LocationProvider, Route, Router, useLocation } from "preact-iso";
import { signedIn } from "../api.ts";
import { PairPage } from "../devices/pair_page.tsx";
import { PROCEDURE_PAGES } from "../procedures.ts";
import { Confirmation, LiveRegions } from "../ui/index.ts";
import { lazyPage } from "../ui/lazy_page.tsx";
import { NotFound } from "../ui/not_found.tsx";
import { Sidebar } from "./sidebar.tsx";
import { SignIn } from "./sign_in.tsx";

const ConnectionsPage = lazyPage(async () =>
  (await import("../connections/connections_page.tsx")).ConnectionsPage
);
const ArchivePage = lazyPage(async () => (await import("../history/archive_page.tsx")).ArchivePage);
const SecurityPage = lazyPage(async () =>
  (await import("../security/security_page.tsx")).SecurityPage
);
const StatsPage = lazyPage(async () => (await import("../stats/stats_page.tsx")).StatsPage);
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
          {Object.values(PROCEDURE_PAGES).flatMap(({ composers, record }) => [
            ...composers.map(({ path, page }) => <Route key={path} path={path} component={page} />),
            <Route key={record.path} path={record.path} component={record.page} />,
          ])}
          <Route path="/connections" component={ConnectionsPage} />
          <Route path="/stats" component={StatsPage} />
          <Route path="/archive" component={ArchivePage} />
          <Route path="/security" component={SecurityPage} />
          <Route path="/settings" component={SettingsPage} />
          <Route default component={NotFound} />
        </Router>
      </main>
    </div>
  );
}
