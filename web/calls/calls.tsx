import { callOutcome, receivedText, sentText } from "../../src/contract/call_words.ts";
import type { CallSummary } from "../../src/contract/calls.ts";
import { api, read } from "../api.ts";
import { dateTime, Dialog, DialogButton, Disclosure, Loaded, useLoad } from "../ui/index.ts";

/** A browser takes seconds to lay out megabytes of text. */
const SHOWN_CHARACTERS = 200_000;

function Text({ children: text }: { children: string }) {
  const rest = text.length > SHOWN_CHARACTERS ? "\n[`moot calls show` prints the rest.]" : "";
  return <pre class="small">{text.slice(0, SHOWN_CHARACTERS) + rest}</pre>;
}

function Transfers({ id }: { id: string }) {
  const call = useLoad(() => read(api.calls[":id"].$get({ param: { id } })), [id]);
  return (
    <Loaded of={call}>
      {({ model, requestId, fault, transfers }) => (
        <div class="stack tight">
          <p class="hint">Call {id} to {model}. {requestId && `Request id: ${requestId}`}</p>
          {fault && <p>{fault.message}</p>}
          {transfers.flatMap((transfer, index) => [
            <Disclosure key={`sent ${index}`} summary={`Request ${index + 1}`} lazy>
              <Text>{sentText(transfer)}</Text>
            </Disclosure>,
            <Disclosure key={`received ${index}`} summary={`Reply ${index + 1}`} lazy>
              <Text>{receivedText(transfer)}</Text>
            </Disclosure>,
          ])}
        </div>
      )}
    </Loaded>
  );
}

function CallRow({ call }: { call: CallSummary }) {
  const detail = `${callOutcome(call)} · ${dateTime(call.at)}`;
  return (
    <Disclosure summary={`${call.connection}: ${call.step}`} detail={detail} lazy>
      <Transfers id={call.id} />
    </Disclosure>
  );
}

function CallsDialog({ meeting, onClose }: { meeting: string | null; onClose(): void }) {
  const calls = useLoad(async () => {
    const all = await read(api.calls.$get({ query: {} }));
    return all.filter((call) => call.meeting === meeting).reverse();
  }, [meeting]);
  return (
    <Dialog title="Requests and replies" wide onClose={onClose}>
      <p class="hint">
        The latest calls, newest first, as they were sent but for keys and secrets.
      </p>
      <Loaded of={calls}>
        {(list) =>
          list.length
            ? <div>{list.map((call) => <CallRow key={call.id} call={call} />)}</div>
            : <p>None is kept.</p>}
      </Loaded>
    </Dialog>
  );
}

/** Opens a meeting's calls, or with null those that tested connections. */
export function CallsButton({ meeting }: { meeting: string | null }) {
  return (
    <div class="row">
      <DialogButton
        variant="quiet"
        small
        dialog={(onClose) => <CallsDialog meeting={meeting} onClose={onClose} />}
      >
        Requests and replies
      </DialogButton>
    </div>
  );
}
