import { useState } from "preact/hooks";
import type { ConnectionInput, ListedModel } from "../../src/contract/connection.ts";
import { describePriceUpdate } from "../../src/contract/price_words.ts";
import type { Advice } from "../../src/rules/core/refusal.ts";
import { api, read } from "../api.ts";
import { Button, compact, dateTime, Loading, Message, TextField, useLoad } from "../ui/index.ts";

const MOST_SHOWN = 50;

interface PickerProps {
  /** The provider, address and key whose models are listed. */
  source: ConnectionInput;
  /** The field may stay empty, as a coding CLI has a default model. */
  optional: boolean;
  value: string;
  onChange(model: string): void;
}

function facts({ contextTokens, price }: ListedModel): string {
  const cost = price &&
    (price.input || price.output ? `$${price.input} / $${price.output}` : "free");
  return [contextTokens && `${compact(contextTokens)} tokens`, cost].filter(Boolean).join(" · ");
}

/** Asks only once the field is entered, so that no key is sent while the address is half typed. */
export function ModelPicker({ source, optional, value, onChange }: PickerProps) {
  const current = JSON.stringify(source);
  const [asked, ask] = useState({ of: "", refreshes: 0 });
  const wanted = asked.of === current;
  const list = useLoad(async () => {
    if (!wanted) return undefined;
    const refresh = asked.refreshes > 0;
    const prices = refresh ? await read(api.prices.update.$post()) : undefined;
    return { ...await read(api.models.$post({ json: { ...source, refresh } })), prices };
  }, [wanted, asked]);
  const { models = [], problem, fetchedAt, prices } = wanted && !list.loading && list.data || {};
  const words = models.some(({ id }) => id === value) ? [] : value.toLowerCase().split(/\s+/);
  const matching = models.filter(({ id, label }) =>
    words.every((word) => `${id} ${label ?? ""}`.toLowerCase().includes(word))
  );
  const trouble: Advice | null | undefined = list.error ?? problem;
  return (
    <div class="stack tight" onFocusIn={() => wanted || ask({ of: current, refreshes: 0 })}>
      <TextField
        label="Model"
        placeholder={optional ? "Its own default" : "Choose from the list, or type any id"}
        required={!optional}
        value={value}
        onChange={onChange}
      />
      {wanted && list.loading && <Loading>Asking for the list…</Loading>}
      {matching.length > 0 && (
        <div class="roster-models" role="group" aria-label="Models">
          {matching.slice(0, MOST_SHOWN).map((model) => (
            <button
              key={model.id}
              type="button"
              aria-pressed={model.id === value}
              onClick={() => onChange(model.id)}
            >
              <span class="mono">{model.id}</span>
              <span class="muted small">{facts(model)}</span>
            </button>
          ))}
        </div>
      )}
      {wanted && !list.loading && (
        <div class="row spread">
          <p class={trouble ? "grow small toned" : "grow hint"} data-tone="warn" role="status">
            {trouble
              ? <Message text={trouble.message} remedies={trouble.remedies} />
              : summary(matching.length, models.length)}
            {problem && fetchedAt && ` This is its list from ${dateTime(fetchedAt)}.`}
            {prices && ` ${describePriceUpdate(prices)}`}
          </p>
          <Button
            variant="quiet"
            small
            icon="refresh"
            label="Ask for the list again"
            onClick={() => ask({ of: current, refreshes: asked.refreshes + 1 })}
          />
        </div>
      )}
    </div>
  );
}

function summary(matching: number, all: number): string {
  if (!matching) {
    return all ? "No listed model matches. It can be saved all the same." : "It lists no model.";
  }
  return matching > MOST_SHOWN
    ? `The newest ${MOST_SHOWN} of ${matching}. Type to narrow the list.`
    : "Newest first.";
}
