// Who a request comes from. Loopback admits only the owner, and the LAN only paired devices.
import { isLoopback } from "../contract/lan.ts";
import { Refusal } from "../rules/core/refusal.ts";
import { signedOut } from "./lan/devices.ts";
import type { Lan } from "./lan/lan.ts";
import type { Owner } from "./owner.ts";

export interface Caller {
  /** The credential that it should keep. */
  token: string;
  /** Absent for the owner. `cutOff` is aborted when the device loses its access. */
  device?: { id: string; cutOff: AbortSignal };
  /** The same for a tool with a key, which only /v1 admits. */
  key?: { id: string; cutOff: AbortSignal };
}

/** One for each listener. */
export class Access {
  constructor(readonly owner: Owner, readonly lan: Lan, readonly overLan: boolean) {}

  identify(secret: string, address: string): Caller {
    if (this.overLan) {
      const device = this.lan.devices.identify(secret, address);
      if (device) return { token: secret, device };
      throw signedOut();
    }
    if (this.owner.accepts(secret)) return { token: this.owner.token };
    throw new Refusal("unauthorized", "Not signed in. Run `moot open` for a sign-in link.");
  }

  /** Whether a Host header names this server, and not a site whose name was pointed here. */
  answersTo(hostname: string): boolean {
    return isLoopback(hostname) || this.overLan && this.lan.answersTo(hostname);
  }
}
