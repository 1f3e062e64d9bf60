import type { ComponentChildren } from "preact";
import { useId } from "preact/hooks";

interface Labelled {
  label: string;
  /** Keeps the label for screen readers only. */
  hideLabel?: boolean;
  hint?: ComponentChildren;
}

interface Control<Value> extends Labelled {
  value: Value;
  onChange(value: Value): void;
  disabled?: boolean;
}

interface Typed {
  placeholder?: string;
  required?: boolean;
  autofocus?: boolean;
}

type Wiring = { id: string; "aria-describedby"?: string };

/** A label and a hint around any control. */
export function Field(props: Labelled & { children(wiring: Wiring): ComponentChildren }) {
  const id = useId();
  const hintId = props.hint ? `${id}-hint` : undefined;
  return (
    <div class="field">
      <label for={id} class={props.hideLabel ? "visually-hidden" : undefined}>{props.label}</label>
      {props.children({ id, "aria-describedby": hintId })}
      {hintId && <p id={hintId} class="hint">{props.hint}</p>}
    </div>
  );
}

interface TextFieldProps extends Control<string>, Typed {
  type?: "text" | "password" | "search" | "url";
  /** Offered as the owner types; any other value is accepted too. */
  suggestions?: readonly string[];
}

export function TextField(
  { label, hideLabel, hint, onChange, suggestions, ...rest }: TextFieldProps,
) {
  return (
    <Field label={label} hideLabel={hideLabel} hint={hint}>
      {(wiring) => (
        <>
          <input
            class="input"
            autocomplete="off"
            spellcheck={false}
            list={suggestions && `${wiring.id}-list`}
            onInput={(event) => onChange(event.currentTarget.value)}
            {...wiring}
            {...rest as Typed}
          />
          {suggestions && (
            <datalist id={`${wiring.id}-list`}>
              {suggestions.map((value) => <option key={value} value={value} />)}
            </datalist>
          )}
        </>
      )}
    </Field>
  );
}

interface TextAreaProps extends Control<string>, Typed {
  rows?: number;
  /** Its text is in a stored draft, so a dialog may close without asking. */
  "data-kept"?: boolean;
}

/** Grows with its text. Ctrl+Enter or ⌘+Enter submits its form. */
export function TextArea({ label, hideLabel, hint, onChange, ...rest }: TextAreaProps) {
  return (
    <Field label={label} hideLabel={hideLabel} hint={hint}>
      {(wiring) => (
        <textarea
          class="input"
          style={{ "--rows": rest.rows ?? 3 }}
          onInput={(event) => onChange(event.currentTarget.value)}
          onKeyDown={({ key, ctrlKey, metaKey, currentTarget }) => {
            if (key === "Enter" && (ctrlKey || metaKey)) currentTarget.form?.requestSubmit();
          }}
          {...wiring}
          {...rest}
        />
      )}
    </Field>
  );
}

interface NumberFieldProps extends Control<number | undefined>, Typed {
  min?: number;
  max?: number;
  step?: number | "any";
}

/** An empty field is `undefined`. */
export function NumberField(
  { label, hideLabel, hint, value, onChange, ...rest }: NumberFieldProps,
) {
  return (
    <Field label={label} hideLabel={hideLabel} hint={hint}>
      {(wiring) => (
        <input
          class="input"
          type="number"
          // Writing to the field while it holds "0.0" on the way to "0.05" would eat the digits.
          ref={(input) => {
            if (input && input !== document.activeElement) input.value = String(value ?? "");
          }}
          onInput={({ currentTarget: input }) =>
            onChange(input.value === "" ? undefined : input.valueAsNumber)}
          {...wiring}
          {...rest}
        />
      )}
    </Field>
  );
}

export interface Option<Value extends string> {
  value: Value;
  label: string;
  disabled?: boolean;
}

type ChoiceProps<Value extends string> = Control<Value> & { options: readonly Option<Value>[] };

export function Select<Value extends string>(props: ChoiceProps<Value>) {
  const { label, hideLabel, hint, options, onChange, ...rest } = props;
  return (
    <Field label={label} hideLabel={hideLabel} hint={hint}>
      {(wiring) => (
        <select
          class="input"
          onChange={(event) => onChange(event.currentTarget.value as Value)}
          {...wiring}
          {...rest}
        >
          {options.map(({ label, ...option }) => (
            <option key={option.value} {...option}>{label}</option>
          ))}
        </select>
      )}
    </Field>
  );
}

/** Radio buttons side by side, for two to four short choices. */
export function Segmented<Value extends string>(props: ChoiceProps<Value>) {
  const name = useId();
  return (
    <fieldset class="field" disabled={props.disabled}>
      <legend class={props.hideLabel ? "visually-hidden" : undefined}>{props.label}</legend>
      <div class="segmented">
        {props.options.map(({ value, label, disabled }) => (
          <label key={value}>
            <input
              type="radio"
              name={name}
              checked={value === props.value}
              disabled={disabled}
              onChange={() => props.onChange(value)}
            />
            {label}
          </label>
        ))}
      </div>
      {props.hint && <p class="hint">{props.hint}</p>}
    </fieldset>
  );
}

interface ToggleProps {
  label: ComponentChildren;
  hint?: ComponentChildren;
  checked: boolean;
  onChange(checked: boolean): void;
  disabled?: boolean;
}

export function Checkbox({ label, hint, onChange, ...rest }: ToggleProps & { role?: "switch" }) {
  const id = useId();
  return (
    <div class="toggle">
      <input
        id={id}
        type="checkbox"
        aria-describedby={hint ? `${id}-hint` : undefined}
        onChange={(event) => onChange(event.currentTarget.checked)}
        {...rest}
      />
      <label for={id}>{label}</label>
      {hint && <p id={`${id}-hint`} class="hint">{hint}</p>}
    </div>
  );
}

export const Switch = (props: ToggleProps) => <Checkbox role="switch" {...props} />;

/** A form that stays on the page. A dialog's form may sit inside another, so it does not bubble. */
export function Form(props: { onSubmit(): void; class?: string; children: ComponentChildren }) {
  const submit = (event: Event) => {
    event.preventDefault();
    event.stopPropagation();
    props.onSubmit();
  };
  return <form class={props.class ?? "stack"} onSubmit={submit}>{props.children}</form>;
}
