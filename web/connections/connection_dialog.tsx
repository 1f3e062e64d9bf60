import { useState } from "preact/hooks";
import type {
  ConnectionEdit,
  ConnectionView,
  ProviderKind,
  SavedConnection,
} from "../../src/contract/connection.ts";
import { PERSPECTIVES } from "../../src/contract/perspectives.ts";
import { EFFORTS } from "../../src/rules/core/levels.ts";
import { Refusal } from "../../src/rules/core/refusal.ts";
import { api, read } from "../api.ts";
import {
  Button,
  Checkbox,
  Dialog,
  Disclosure,
  ErrorNotice,
  Form,
  Loaded,
  NumberField,
  Select,
  TextField,
  useAction,
  useLoad,
} from "../ui/index.ts";
import { ExternalLink } from "../ui/markdown.tsx";
import { checkedHeaders, HeaderFields, savedRows, typedHeaders } from "./header_fields.tsx";
import { ModelPicker } from "./model_picker.tsx";
import { useTrial } from "./trial.tsx";

export interface DialogSubject {
  editing?: ConnectionView;
  /** The connection whose address and key a new one starts from. */
  like?: ConnectionView;
}

interface DialogProps extends DialogSubject {
  onSaved(saved: SavedConnection): void;
  onClose(): void;
}

export function ConnectionDialog(props: DialogProps) {
  const kinds = useLoad(() => read(api.providers.$get()));
  const title = props.editing ? `Edit ${props.editing.name}` : "Add a connection";
  return (
    <Dialog title={title} onClose={props.onClose}>
      <Loaded of={kinds}>{(kinds) => <ConnectionForm {...props} kinds={kinds} />}</Loaded>
    </Dialog>
  );
}

const kindOf = ({ type, preset }: { type: string; preset?: string | null }): string =>
  type === "compatible" && preset || type;

const EFFORT_OPTIONS = [
  { value: "", label: "The model’s default" },
  ...EFFORTS.map((value) => ({ value, label: value })),
];

const IMAGE_OPTIONS = [
  { value: "", label: "Find out" },
  { value: "true", label: "Yes" },
  { value: "false", label: "No" },
];

function fieldsOf({ editing, like }: DialogSubject) {
  return {
    baseUrl: (editing ?? like)?.baseUrl ?? "",
    key: "",
    forgetKey: false,
    headers: savedRows((editing ?? like)?.headers),
    model: editing?.model ?? "",
    name: editing?.name ?? "",
    perspective: editing?.perspective ?? "",
    contextTokens: editing?.contextTokens ?? undefined,
    effort: `${editing?.effort ?? ""}`,
    images: `${editing?.images ?? ""}`,
    input: editing?.price?.input,
    output: editing?.price?.output,
  };
}
type Fields = ReturnType<typeof fieldsOf>;

/** Undefined keeps the saved figures, whose cache rates the form does not show. */
function priceOf({ input, output }: Fields, editing?: ConnectionView): ConnectionEdit["price"] {
  if (input === editing?.price?.input && output === editing?.price?.output) return undefined;
  if (input === undefined && output === undefined) return null;
  if (input === undefined || output === undefined) {
    throw new Refusal("invalid", "Give both prices, or neither.");
  }
  return { input, cachedInput: input, cacheWrite: input, output };
}

function ConnectionForm(
  { editing, like, kinds, onSaved, onClose }: DialogProps & { kinds: ProviderKind[] },
) {
  const original = editing ?? like;
  const kindNamed = (name: string) => kinds.find((kind) => kindOf(kind) === name) ?? kinds[0];
  const [kind, setKind] = useState(kindNamed(kindOf(original ?? kinds[0])));
  const [fields, setFields] = useState(fieldsOf({ editing, like }));
  const bind = <Name extends keyof Fields>(name: Name) => ({
    value: fields[name],
    onChange: (value: Fields[Name]) => setFields((fields) => ({ ...fields, [name]: value })),
  });
  const chosen = kindOf(kind);
  const isCli = kind.type === "codex" || kind.type === "claude";
  const isVendor = Boolean(kind.keyPage);
  const place = {
    type: kind.type,
    preset: kind.preset,
    baseUrl: fields.baseUrl,
    key: fields.key.trim() || (fields.forgetKey ? null : undefined),
  };
  const edit = (): ConnectionEdit => ({
    ...place,
    headers: checkedHeaders(fields.headers, original?.headers),
    name: fields.name.trim() || undefined,
    model: fields.model === editing?.model ? undefined : fields.model.trim() || null,
    perspective: fields.perspective,
    contextTokens: fields.contextTokens ?? null,
    effort: EFFORTS.find((effort) => effort === fields.effort) ?? null,
    images: fields.images ? fields.images === "true" : null,
    price: priceOf(fields, editing),
  });
  const saved = api.connections[":name"];
  const addition = () => ({ json: { ...edit(), like: like?.id } });
  const change = ({ id }: ConnectionView) => ({ param: { name: id }, json: edit() });
  const trial = useTrial(
    () =>
      read(editing ? saved.test.$post(change(editing)) : api.connections.test.$post(addition())),
    [place, fields.model, fields.headers],
  );
  const save = useAction(async () => {
    onSaved(
      await read(editing ? saved.$patch(change(editing)) : api.connections.$post(addition())),
    );
    onClose();
  });

  const hasSavedKey = original?.credential === "saved";
  return (
    <Form onSubmit={save.run}>
      <Select
        label="Provider"
        options={kinds.map((kind) => ({ value: kindOf(kind), label: kind.label }))}
        value={chosen}
        disabled={Boolean(original)}
        onChange={(name) => {
          setKind(kindNamed(name));
          // A key typed for one provider must not go to the next.
          setFields({ ...fields, baseUrl: "", key: "", headers: [], model: "" });
        }}
      />
      {!isCli && (
        <TextField
          label="Base URL"
          placeholder={kind.baseUrl ??
            (kind.type === "hermes" ? "OpenRouter’s" : "http://localhost:8080/v1")}
          required={chosen === "compatible"}
          {...bind("baseUrl")}
        />
      )}
      {!isCli && (
        <TextField
          label="Key"
          type="password"
          placeholder={hasSavedKey
            ? "Saved. Type to replace it"
            : isVendor
            ? ""
            : "If it needs one"}
          hint={
            <KeyHint
              kind={kind}
              hasSavedKey={hasSavedKey}
              moved={fields.baseUrl !== (original?.baseUrl ?? "")}
            />
          }
          {...bind("key")}
        />
      )}
      {!isCli && (
        <Disclosure
          summary="Headers"
          detail={fields.headers.map(({ name }) => name).filter(Boolean).join(", ") || "None"}
        >
          <HeaderFields {...bind("headers")} />
        </Disclosure>
      )}
      <ModelPicker
        source={{
          ...place,
          headers: typedHeaders(fields.headers, original?.headers),
          like: original?.id,
        }}
        optional={isCli}
        {...bind("model")}
      />
      <div class="columns">
        <TextField label="Name" placeholder="The model’s" {...bind("name")} />
        <TextField
          label="Perspective"
          placeholder="Pick or write one"
          suggestions={PERSPECTIVES.map(({ title }) => title)}
          {...bind("perspective")}
        />
      </div>
      <Disclosure summary="More" detail="Effort, images, context size and price">
        <Select
          label="Effort"
          hint="How hard it thinks, if it is a reasoning model. A meeting’s own effort wins."
          options={EFFORT_OPTIONS}
          {...bind("effort")}
        />
        <Select label="Sees images" options={IMAGE_OPTIONS} {...bind("images")} />
        <NumberField
          label="Context size in tokens"
          hint="Left empty, these come from the provider. An unknown price stays unknown."
          min={1024}
          {...bind("contextTokens")}
        />
        <div class="columns">
          <NumberField label="$ a million tokens in" min={0} step="any" {...bind("input")} />
          <NumberField label="$ a million tokens out" min={0} step="any" {...bind("output")} />
        </div>
        {editing && hasSavedKey && (
          <Checkbox
            label="Forget the saved key"
            checked={fields.forgetKey}
            onChange={bind("forgetKey").onChange}
          />
        )}
      </Disclosure>
      {trial.outcome}
      <ErrorNotice error={save.error} />
      <div class="row spread">
        <Button busy={trial.busy} onClick={trial.run}>Test connection</Button>
        <Button type="submit" variant="primary" busy={save.busy}>Save</Button>
      </div>
    </Form>
  );
}

function KeyHint(props: { kind: ProviderKind; hasSavedKey: boolean; moved: boolean }) {
  const { kind: { keyFrom, keyPage }, hasSavedKey, moved } = props;
  if (hasSavedKey && moved) return <>The saved key does not follow a new address: give it again.</>;
  if (keyFrom && !hasSavedKey) {
    return <>Left empty, {keyFrom} is used, at the vendor’s own address.</>;
  }
  return <>Stored encrypted. {keyPage && <ExternalLink href={keyPage}>Get a key</ExternalLink>}</>;
}
