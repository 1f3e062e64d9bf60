import { useState } from "preact/hooks";
import { councilIn } from "../../src/contract/council_file.ts";
import type { Imported, SharedCouncil } from "../../src/contract/shared_council.ts";
import { Refusal } from "../../src/rules/core/refusal.ts";
import { api, read } from "../api.ts";
import { confirm, Field, FormDialog, TextField, toast } from "../ui/index.ts";

/** Asks the owner before replacing a council, and before adding an address. */
async function importAsking(
  json: { council: SharedCouncil; name?: string; replace?: boolean; confirmed?: boolean },
): Promise<Imported | false> {
  try {
    return await read(api.councils.import.$post({ json }));
  } catch (error) {
    if (error instanceof Refusal && error.code === "conflict" && !json.replace) {
      const title = `Replace ${json.name ?? json.council.name}?`;
      const body =
        "A council of that name is already saved. It keeps only the limits that the file does not set.";
      return await confirm({ title, body, action: "Replace" }) &&
        importAsking({ ...json, replace: true });
    }
    if (!(error instanceof Refusal) || error.code !== "needs-confirmation") throw error;
    return await confirm({ title: "Add these connections?", body: error.message, action: "Add" }) &&
      importAsking({ ...json, confirmed: true });
  }
}

export function ImportDialog({ onImported, onClose }: { onImported(): void; onClose(): void }) {
  const [file, setFile] = useState<File>();
  const [name, setName] = useState("");
  async function submit() {
    if (!file) throw new Error("Choose the council's file.");
    const council = councilIn(await textOf(file));
    const imported = await importAsking({ council, name: name.trim() || undefined });
    if (!imported) return false;
    const needs = imported.warnings.map((warning) => warning.replace(/ See `.*/, ""));
    toast([`Imported the council ${imported.council.name}.`, ...needs].join(" "));
    onImported();
  }
  return (
    <FormDialog title="Import a council" submit="Import" act={submit} onClose={onClose}>
      <Field label="File">
        {(wiring) => (
          <input
            class="input"
            type="file"
            accept=".json,application/json"
            onChange={(event) => setFile(event.currentTarget.files?.[0])}
            {...wiring}
          />
        )}
      </Field>
      <TextField
        label="Name"
        hint="Left empty, it keeps the file's. Your own connections and keys stay as they are."
        value={name}
        onChange={setName}
      />
    </FormDialog>
  );
}

/** PowerShell saves a command's output as UTF-16, which `File.text` cannot read. */
async function textOf(file: File): Promise<string> {
  const { legacyHookDecode } = await import("@exodus/bytes/encoding-lite.js");
  return legacyHookDecode(new Uint8Array(await file.arrayBuffer()));
}
