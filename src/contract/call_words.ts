// How the command line and the web app set out a call.
import type { CallSummary, Transfer } from "./calls.ts";

export function callOutcome({ fault, status }: CallSummary): string {
  if (!fault) return "answered";
  if (fault.kind === "stopped") return "stopped";
  return status && status >= 300 ? `failed (${status})` : "failed";
}

const headerLines = (headers: Record<string, string>): string[] =>
  Object.entries(headers).map(([name, value]) => `${name}: ${value}`);

const paragraphs = (parts: string[]): string => parts.filter(Boolean).join("\n\n").trimEnd();

export const sentText = ({ target, requestHeaders, files, request }: Transfer): string =>
  paragraphs([
    [target, ...headerLines(requestHeaders)].join("\n"),
    ...Object.entries(files).map(([name, text]) => `File ${name}:\n${text}`),
    request,
  ]);

export function receivedText(transfer: Transfer): string {
  const { status, exitStatus, responseHeaders, response, errors } = transfer;
  const ending = exitStatus === null ? "No answer" : `Exit status ${exitStatus}`;
  return paragraphs([
    [status === null ? ending : `HTTP ${status}`, ...headerLines(responseHeaders)].join("\n"),
    response.trimEnd(),
    errors && `Errors:\n${errors}`,
  ]);
}
