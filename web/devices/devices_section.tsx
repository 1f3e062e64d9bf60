import "./devices.css";
import { useEffect } from "preact/hooks";
import type { LanState } from "../../src/server/routes/devices.ts";
import { api, read, whileVisible } from "../api.ts";
import {
  ActionButton,
  Badge,
  confirm,
  dateTime,
  ErrorNotice,
  Loaded,
  Section,
  Switch,
  useAction,
  useLoad,
} from "../ui/index.ts";
import { Pairing } from "./pairing.tsx";

/** The list is fetched this often, so that a device shows up soon after it pairs. */
const REFRESH_MS = 3000;

type Device = LanState["devices"][number];

async function switchTo(on: boolean, { self }: LanState): Promise<void> {
  const body = "This device loses its access too. Only the machine that runs Moot can restore it.";
  const question = { title: "Switch off LAN access?", body, action: "Switch off", danger: true };
  if (!self || await confirm(question)) await read(api.lan.$put({ json: { on } }));
}

async function revoke({ id, name }: Device): Promise<void> {
  const body = "It is cut off at once, and the pairing code changes. Other devices stay paired.";
  if (await confirm({ title: `Revoke ${name}?`, body, action: "Revoke", danger: true })) {
    await read(api.lan.devices[":id"].$delete({ param: { id } }));
  }
}

async function rotate(): Promise<void> {
  const body = "Every device is signed out at once, and must be paired again.";
  if (await confirm({ title: "Rotate the code?", body, action: "Rotate", danger: true })) {
    await read(api.lan.rotate.$post());
  }
}

function DeviceList({ devices, self, reload }: LanState & { reload(): void }) {
  return (
    <ul class="devices" aria-label="Paired devices">
      {devices.map((device) => (
        <li key={device.id}>
          <div>
            <strong>{device.name}</strong> {device.id === self && <Badge>This device</Badge>}
            <p class="hint">Last seen {dateTime(device.seenAt)} at {device.address}</p>
          </div>
          <ActionButton
            small
            aria-label={`Revoke ${device.name}`}
            act={() => revoke(device).then(reload)}
          >
            Revoke
          </ActionButton>
        </li>
      ))}
    </ul>
  );
}

export function DevicesSection() {
  const lan = useLoad((signal) => read(api.lan.$get({}, { init: { signal } })));
  const switching = useAction((on: boolean, state: LanState) =>
    switchTo(on, state).then(lan.reload)
  );
  useEffect(() => {
    if (!lan.data?.on || lan.loading) return;
    return whileVisible((signal) => {
      const timer = setTimeout(lan.reload, REFRESH_MS);
      signal.addEventListener("abort", () => clearTimeout(timer));
    });
  }, [lan.data, lan.loading]);
  return (
    <Section
      title="Other devices"
      lead="Follow and steer meetings from a phone or another computer."
    >
      <Loaded of={lan}>
        {(state) => (
          <>
            <Switch
              label="LAN access"
              hint="A paired device can do what you can, and so can run commands on this machine. It stays on until Moot stops."
              checked={state.on !== switching.busy}
              onChange={(on) => switching.run(on, state)}
            />
            <ErrorNotice error={switching.error} />
            {state.on && <Pairing {...state} />}
            {state.devices.length > 0 && <DeviceList {...state} reload={lan.reload} />}
            {(state.on || state.devices.length > 0) && (
              <div class="row">
                <ActionButton icon="refresh" act={() => rotate().then(lan.reload)}>
                  Rotate the code
                </ActionButton>
              </div>
            )}
          </>
        )}
      </Loaded>
    </Section>
  );
}
