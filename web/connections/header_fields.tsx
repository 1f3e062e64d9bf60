import { type HeaderChanges, parseHeaders } from "../../src/contract/headers.ts";
import { Button, TextField } from "../ui/index.ts";

/** A saved header's value is never sent to the browser, so an empty one is left as it is. */
export interface HeaderRow {
  name: string;
  value: string;
  saved: boolean;
}

export const savedRows = (names: string[] = []): HeaderRow[] =>
  names.map((name) => ({ name, value: "", saved: true }));

const typedRows = (rows: HeaderRow[]): HeaderRow[] =>
  rows.filter((row) => row.value.trim() || !row.saved && row.name.trim());

/** What the rows change of the saved headers. */
export function typedHeaders(rows: HeaderRow[], saved: string[] = []): HeaderChanges {
  const removed = saved.filter((name) => !rows.some((row) => row.saved && row.name === name));
  return Object.fromEntries([
    ...removed.map((name) => [name, null]),
    ...typedRows(rows).map(({ name, value }) => [name.trim().toLowerCase(), value]),
  ]);
}

/** The same, but refuses a name that is given twice, which the server could not see. */
export function checkedHeaders(rows: HeaderRow[], saved?: string[]): HeaderChanges {
  parseHeaders(typedRows(rows).map(({ name, value }) => `${name}:${value}`));
  return typedHeaders(rows, saved);
}

interface HeaderFieldsProps {
  value: HeaderRow[];
  onChange(rows: HeaderRow[]): void;
}

export function HeaderFields({ value: rows, onChange }: HeaderFieldsProps) {
  return (
    <div class="stack tight" role="group" aria-label="Headers">
      {rows.map((row, position) => (
        <div class="roster-header" key={position}>
          <TextField
            label={`Name of header ${position + 1}`}
            hideLabel
            placeholder="Name"
            disabled={row.saved}
            value={row.name}
            onChange={(name) => onChange(rows.with(position, { ...row, name }))}
          />
          <TextField
            label={`Value of header ${position + 1}`}
            hideLabel
            type="password"
            placeholder={row.saved ? "Saved" : "Value"}
            value={row.value}
            onChange={(value) => onChange(rows.with(position, { ...row, value }))}
          />
          <Button
            variant="quiet"
            small
            icon="close"
            label={`Remove header ${position + 1}`}
            onClick={() => onChange(rows.toSpliced(position, 1))}
          />
        </div>
      ))}
      <Button
        variant="quiet"
        small
        icon="plus"
        onClick={() => onChange([...rows, { name: "", value: "", saved: false }])}
      >
        Add a header
      </Button>
      <p class="hint">
        For a gateway, or anthropic-workspace-id. Values are stored encrypted, and do not follow a
        new address.
      </p>
    </div>
  );
}
