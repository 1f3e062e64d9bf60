import { useMemo, useState } from "preact/hooks";
import { renderSVG } from "uqr";
import { pairingCommand, pairingLink, shortCode } from "../../src/contract/lan.ts";
import type { LanState } from "../../src/server/routes/devices.ts";
import { CommandLine, Disclosure, Facts, Notice, Select } from "../ui/index.ts";

function QrCode({ link }: { link: string }) {
  const svg = useMemo(() => renderSVG(link, { border: 3 }), [link]);
  return <img alt="QR code for pairing" src={`data:image/svg+xml,${encodeURIComponent(svg)}`} />;
}

/** The address and code with which another device pairs. */
export function Pairing({ urls, code, fingerprint, options }: LanState) {
  const [chosen, choose] = useState("");
  const url = urls.includes(chosen) ? chosen : urls[0];
  if (!url) return <Notice tone="warn">This machine is on no network.</Notice>;
  const choices = urls.map((value) => ({ value, label: value }));
  const address = urls.length > 1
    ? <Select label="Address" hideLabel value={url} options={choices} onChange={choose} />
    : <span class="mono">{url}</span>;
  const shownCode = code
    ? <strong class="mono pairing-code">{shortCode(code)}</strong>
    : "Shown only on the machine that runs Moot";
  const shownFingerprint = fingerprint && <span class="mono hint">{fingerprint}</span>;
  return (
    <>
      {!fingerprint && (
        <Notice tone="warn">
          Traffic is not encrypted. Use this only through a tunnel you trust.
        </Notice>
      )}
      <div class="pairing">
        {code && <QrCode link={pairingLink(url, code)} />}
        <div class="stack">
          {code && (
            <p>
              Scan this with the other device, or open the address and type the code. It pairs one
              device, and then a fresh one appears here.
            </p>
          )}
          <Facts
            rows={[
              ["Address", address],
              ["Code", shownCode],
              ["SHA-256", shownFingerprint],
            ]}
          />
          {code && fingerprint && !options.cert && (
            <p class="hint">
              The certificate is Moot's own, so the browser will warn. Go on only if the fingerprint
              in the certificate's details is this one.
            </p>
          )}
        </div>
      </div>
      {code && (
        <Disclosure summary="Pair a command line">
          <CommandLine>{pairingCommand(url, code)}</CommandLine>
        </Disclosure>
      )}
    </>
  );
}
