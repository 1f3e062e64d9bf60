// Collects what one call sends and receives. It is unscrubbed, and stays in memory.
import type { Transfer } from "../contract/calls.ts";
import type { ProcessResult } from "../host/process.ts";
import type { Invocation } from "../host/self.ts";
import { shellWord } from "../lib/text.ts";
import type { Launch } from "./cli/program.ts";
import { withoutImageData } from "./image_data.ts";

/** Characters kept of each end of a reply. */
const REPLY_END = 1_000_000;
/** A tool loop sends its whole history with each request, so only the latest keep their bodies. */
const CALL_CHARACTERS = 4_000_000;
const LEFT_OUT = "[Left out for its size.]";

/** Any other request header is a key or the owner's own. */
const PUBLIC_HEADER = /^(accept|content-type|user-agent|anthropic-(version|beta)|x-grok-conv-id)$/;
const SECRET_VARIABLE = /KEY|TOKEN|HEADER/;
const HIDDEN = "[hidden]";

/** Both ends of a stream, cut between lines so that each event that is kept can still be read. */
class StreamEnds {
  #start = "";
  #end = "";
  #isCut = false;

  add(text: string): void {
    if (this.#start.length < REPLY_END) this.#start += text;
    else this.#end += text;
    if (this.#end.length < 2 * REPLY_END) return;
    this.#end = this.#end.slice(-REPLY_END);
    this.#isCut = true;
  }

  get length(): number {
    return this.#start.length + this.#end.length;
  }

  get text(): string {
    if (!this.#isCut) return this.#start + this.#end;
    const start = this.#start.slice(0, this.#start.lastIndexOf("\n") + 1);
    const lineEnd = this.#end.indexOf("\n");
    return start + LEFT_OUT + (lineEnd < 0 ? "" : this.#end.slice(lineEnd));
  }
}

interface OpenTransfer extends Omit<Transfer, "response"> {
  /** Null once it has been left out. */
  response: StreamEnds | null;
}

export class Trace {
  readonly startedAt = Date.now();
  /** The keys and header values that were sent, which a provider may echo. */
  readonly secrets = new Set<string>();
  #transfers: OpenTransfer[] = [];
  #files: Record<string, string> = {};

  get transfers(): Transfer[] {
    return this.#transfers.map((open) => ({
      ...open,
      response: withoutImageData(open.response?.text ?? LEFT_OUT),
    }));
  }

  /** Sends a request and keeps as much of the answer as its reader takes. */
  async fetch(...[url, init]: Parameters<typeof fetch>): Promise<Response> {
    const body = typeof init?.body === "string" ? init.body : "";
    const transfer = this.#open(`${init?.method ?? "GET"} ${url}`, body);
    for (const [name, value] of new Headers(init?.headers)) {
      const isPublic = PUBLIC_HEADER.test(name);
      transfer.requestHeaders[name] = isPublic ? value : HIDDEN;
      if (!isPublic) this.secrets.add(value.replace(/^(Bearer|Basic) +/i, ""));
    }
    const response = await fetch(url, init).catch((error) => {
      transfer.errors = [error, error?.cause].filter(Boolean).join("\n");
      throw error;
    });
    transfer.status = response.status;
    for (const [name, value] of response.headers) {
      transfer.responseHeaders[name] = name === "set-cookie" ? HIDDEN : value;
    }
    if (!response.body) return response;
    const decoder = new TextDecoder();
    const copier = new TransformStream<Uint8Array, Uint8Array>({
      transform(piece, controller) {
        transfer.response?.add(decoder.decode(piece, { stream: true }));
        controller.enqueue(piece);
      },
    });
    // A Response cannot be made with a status past 599, which some gateways send.
    const copy = new Response(response.body.pipeThrough(copier), { headers: response.headers });
    return Object.defineProperties(copy, {
      status: { value: response.status },
      ok: { value: response.ok },
    });
  }

  /** Notes a file that the next program is to read. */
  file(name: string, text: string): void {
    this.#files[name] = text;
  }

  /** Runs a program through `run`. Its environment is not kept. */
  async program(
    run: (launch: Launch) => Promise<ProcessResult>,
    program: Invocation,
    launch: Launch,
  ): Promise<ProcessResult> {
    const { args, stdin, env = {}, onStdout } = launch;
    const commandLine = [program.command, ...program.args, ...args].map(shellWord).join(" ");
    const transfer = this.#open(commandLine, typeof stdin === "string" ? stdin : "");
    for (const [name, value] of Object.entries(env)) {
      if (SECRET_VARIABLE.test(name) && !/^\d*$/.test(value)) this.secrets.add(value);
    }
    const result = await run({
      ...launch,
      onStdout(text) {
        transfer.response?.add(text);
        onStdout?.(text);
      },
    });
    transfer.exitStatus = result.code;
    transfer.errors = result.stderr;
    return result;
  }

  #open(target: string, sent: string): OpenTransfer {
    const request = withoutImageData(sent);
    let size = request.length;
    for (const earlier of this.#transfers.toReversed()) {
      size += earlier.request.length + (earlier.response?.length ?? 0);
      if (size <= CALL_CHARACTERS) continue;
      earlier.request = LEFT_OUT;
      if (earlier.status === 200) earlier.response = null; // A refusal is short, and worth keeping.
    }
    const transfer = {
      target,
      requestHeaders: {},
      files: this.#files,
      request,
      status: null,
      exitStatus: null,
      responseHeaders: {},
      response: new StreamEnds(),
      errors: "",
    };
    this.#files = {};
    this.#transfers.push(transfer);
    return transfer;
  }
}
