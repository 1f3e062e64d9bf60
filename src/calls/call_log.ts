// Keeps the latest calls to models, and writes each failure in the server's log.
import { join } from "node:path";
import type { CallDetail, CallSummary, Transfer } from "../contract/calls.ts";
import { messageOf } from "../lib/errors.ts";
import { giveWay, Queue } from "../lib/queue.ts";
import { oneLine, quoted, quotedUnlessPlain, withoutMiddle } from "../lib/text.ts";
import type { Trace } from "../members/trace.ts";
import type { Fault } from "../rules/core/call.ts";
import { Refusal } from "../rules/core/refusal.ts";
import type { Seat } from "../rules/core/seat.ts";
import { Gate } from "../security/secrets/gate.ts";
import { newId } from "../store/store.ts";
import { CallFiles } from "./call_files.ts";
import { Redactor } from "./redactor.ts";
import { ServerLog } from "./server_log.ts";

export interface EndedCall {
  /** Null for a connection's test. */
  meeting: string | null;
  step: string;
  seat: Pick<Seat, "name" | "model">;
  trace: Trace;
  fault?: Pick<Fault, "kind" | "message">;
  gate?: Gate;
}

/** OpenAI's and most others', Anthropic's, Azure's, Amazon's, and last the id that Cloudflare gives. */
const ID_HEADERS = ["x-request-id", "request-id", "apim-request-id", "x-amzn-requestid", "cf-ray"];
const ID_IN_BODY = /"(?:request_id|requestId|responseId)": ?"([\w.:-]{1,200})"/;
const LONGEST_WORDS = 1000;

function requestIdOf({ responseHeaders, response }: Transfer): string | null {
  const id = ID_HEADERS.map((name) => responseHeaders[name]).find(Boolean) ??
    response.match(ID_IN_BODY)?.[1];
  return id ? oneLine(id).slice(0, 200) : null;
}

const meetingField = (id: string): string => ` meeting=${id} `;

function logLine(event: string, call: CallSummary, words: string, transfer?: Transfer): string {
  const fields = {
    call: call.id,
    connection: call.connection,
    model: call.model,
    meeting: call.meeting,
    step: call.step,
    status: transfer?.status,
    exit: transfer?.exitStatus,
    "request-id": transfer && requestIdOf(transfer),
  };
  const known = Object.entries(fields).filter(([, value]) => value || value === 0)
    .map(([name, value]) => `${name}=${quotedUnlessPlain(`${value}`)}`);
  return `${event}: ${known.join(" ")} ${oneLine(withoutMiddle(words, LONGEST_WORDS))}`;
}

export class CallLog {
  readonly serverLog: ServerLog;
  #files: CallFiles;
  #queue = new Queue();

  constructor(dataDir: string) {
    this.serverLog = new ServerLog(dataDir);
    this.#files = new CallFiles(join(dataDir, "calls"));
  }

  /** Never rejects, and a turn need not wait for it. */
  keep(call: EndedCall): Promise<void> {
    const ms = Math.max(0, Date.now() - call.trace.startedAt);
    return this.#queue.run(() => this.#keep(call, ms))
      .catch((error) => this.serverLog.write(`A call could not be kept: ${messageOf(error)}`));
  }

  /** Oldest first. */
  list(): Promise<CallSummary[]> {
    return this.#queue.run(() => this.#files.list());
  }

  /** By the start of its id, or `last`. */
  async read(wanted: string): Promise<CallDetail> {
    const all = await this.list();
    const found = wanted === "last" ? all.slice(-1) : all.filter(({ id }) => id.startsWith(wanted));
    if (found.length > 1) {
      throw new Refusal("invalid", `Several calls start with ${quoted(wanted)}. Give more of it.`);
    }
    const transfers = found.length === 1 && await this.#files.transfers(found[0].id);
    if (transfers) return { ...found[0], transfers };
    throw new Refusal("not-found", `No call ${quoted(wanted)} is kept. Only the latest calls are.`);
  }

  /** Its lines in the server's log go too, as a provider's words may quote the prompt. */
  forget(meeting: string): Promise<void> {
    return this.#queue.run(async () => {
      const calls = (await this.#files.list()).filter((call) => call.meeting === meeting);
      await this.#files.remove(calls.map(({ id }) => id));
      this.serverLog.removeLinesWith(meetingField(meeting));
    });
  }

  idle(): Promise<void> {
    return this.#queue.idle();
  }

  async #keep({ meeting, step, seat, trace, fault, gate }: EndedCall, ms: number): Promise<void> {
    const redactor = new Redactor(trace.secrets, gate ?? new Gate());
    const transfers: Transfer[] = [];
    for (const transfer of trace.transfers) {
      await giveWay();
      transfers.push(redactor.transfer(transfer, !!fault));
    }
    const last = transfers.at(-1);
    const summary: CallSummary = {
      id: newId(),
      at: trace.startedAt,
      ms,
      meeting,
      step,
      connection: seat.name,
      model: seat.model,
      status: last?.status ?? null,
      requestId: last ? requestIdOf(last) : null,
      fault: fault ? { kind: fault.kind, message: redactor.error(fault.message) } : null,
    };
    const failure = summary.fault?.kind === "stopped" ? null : summary.fault;
    // Within a call, a refused request may have been mended or waited out.
    for (const transfer of failure ? transfers.slice(0, -1) : transfers) {
      if ((transfer.status ?? 0) < 400) continue;
      this.serverLog.write(logLine("Request refused", summary, transfer.response, transfer));
    }
    if (failure) this.serverLog.write(logLine("Call failed", summary, failure.message, last));
    await this.#files.add(summary, transfers);
  }
}
