import type { FunctionComponent } from "preact";
import { lazy } from "preact-iso";
import { Button } from "./button.tsx";
import { Page } from "./layout.tsx";
import { Empty } from "./states.tsx";

/** A page whose module is fetched when it is first shown. */
export function lazyPage<Props>(
  load: () => Promise<FunctionComponent<Props>>,
): FunctionComponent<Props> & { preload(): unknown } {
  return lazy<FunctionComponent<Props>>(() => load().catch(() => NotLoaded));
}

/** A browser remembers a failed import, and an upgrade renames the files: only a reload helps. */
function NotLoaded() {
  return (
    <Page title="This page could not be loaded">
      <Empty
        icon="alert"
        title="Moot has stopped, or was upgraded since this tab opened"
        actions={<Button variant="primary" onClick={() => location.reload()}>Reload</Button>}
      >
        If it has stopped, run <code>moot</code> to start it. Then reload.
      </Empty>
    </Page>
  );
}
