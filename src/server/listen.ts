import { Refusal } from "../rules/core/refusal.ts";
import { answerOverSocket, asksForSocket } from "./sockets.ts";

export type Handler = (request: Request, remoteAddress: string) => Response | Promise<Response>;
export type Listener = Deno.HttpServer<Deno.NetAddr>;

interface Place extends Partial<Deno.TlsCertifiedKeyPem> {
  hostname: string;
  port: number;
}

/** `choice` names the way to choose another port. */
export function listen(place: Place, handle: Handler, choice: string): Listener {
  try {
    return Deno.serve(
      { ...place, onListen() {} },
      (request, { remoteAddr: { hostname } }) =>
        asksForSocket(request)
          ? answerOverSocket(request, (plain) => handle(plain, hostname))
          : handle(request, hostname),
    );
  } catch (error) {
    const cause = error instanceof Deno.errors.AddrInUse
      ? "is in use"
      : `cannot be opened (${error})`;
    throw new Refusal(
      "unavailable",
      `Port ${place.port} ${cause}. Choose another with ${choice}; 0 picks a free one.`,
    );
  }
}
