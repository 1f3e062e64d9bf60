// Failures in the shape of OpenAI's API.
import type { ContentfulStatusCode } from "hono/utils/http-status";
import { Refusal } from "../../rules/core/refusal.ts";
import { HTTP_STATUS } from "../statuses.ts";

export class ChatFailure extends Error {
  constructor(
    readonly status: ContentfulStatusCode,
    readonly code: string,
    message: string,
    readonly param: string | null = null,
  ) {
    super(message);
  }

  static from(error: unknown): ChatFailure {
    if (error instanceof ChatFailure) return error;
    if (error instanceof Refusal) {
      const { code, message } = error;
      if (code === "unauthorized") return new ChatFailure(401, "invalid_api_key", message);
      // Clients take 409 for a passing lock, and would retry in vain.
      const status = HTTP_STATUS[code] === 409 ? 400 : HTTP_STATUS[code];
      return new ChatFailure(status, code.replaceAll("-", "_"), message);
    }
    console.error(error);
    return new ChatFailure(500, "internal_error", "Moot failed. `moot logs` has the cause.");
  }

  get body(): object {
    const { status, message, param, code } = this;
    const type = status < 500 ? "invalid_request_error" : "server_error";
    return { error: { message, type, param, code } };
  }

  /** The official clients obey this header. Only an outage may pass by itself. */
  get headers(): Record<string, string> {
    return { "x-should-retry": `${this.status === 503}` };
  }
}
