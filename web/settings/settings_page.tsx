import { api, read } from "../api.ts";
import { DevicesSection } from "../devices/devices_section.tsx";
import { HermesSection } from "../hermes/hermes_section.tsx";
import { revision } from "../history/changes.ts";
import { KeysSection } from "../keys/keys_section.tsx";
import { Loaded, Page, useLoad } from "../ui/index.ts";
import { KeepSection, SpaceSection } from "./retention.tsx";

export function SettingsPage() {
  const retention = useLoad(() => read(api.settings.$get()), [revision.value]);
  return (
    <Page title="Settings">
      <Loaded of={retention}>
        {(data) => (
          <>
            <KeepSection key={data.keep} {...data} />
            <SpaceSection {...data} />
          </>
        )}
      </Loaded>
      <DevicesSection />
      <KeysSection />
      <HermesSection />
    </Page>
  );
}
