// Lists a result's fields from its schema, as the rows of a table.
import * as z from "zod";

type Schema = z.core.JSONSchema.JSONSchema;

/** The schema and whatever it may be or hold: its alternatives, and a list's items. */
function formsOf(schema: Schema): Schema[] {
  const inner = [...schema.anyOf ?? [], ...schema.items ? [schema.items as Schema] : []];
  return [schema, ...inner.flatMap(formsOf)];
}

const fieldsOf = (schema: Schema): [string, Schema][] =>
  formsOf(schema).flatMap((form) => Object.entries(form.properties ?? {}) as [string, Schema][]);

const code = (name: unknown): string => `\`${name}\``;
const valuesOf = (schema: Schema): string =>
  formsOf(schema).flatMap((form) => form.enum ?? []).map(code).join(", ");

/**
 * A field needs a description of its own, unless that of a field around it names it in
 * backticks. Throws for one that has neither. The fields of `shared` are left out.
 */
export function fieldRows(result: z.ZodType, shared: string[] = []): string[] {
  const shown = new Set<string>();

  /** Returns the rows below a field, and adds to `notes` what that field's own row should say. */
  function rowsBelow(parent: Schema, prefix: string, about: string, notes: string[]): string[] {
    const repeated: string[] = [];
    const rows = fieldsOf(parent).flatMap(([name, field]) => {
      if (!prefix && shared.includes(name)) return [];
      const forms = formsOf(field);
      const path = prefix + name + (forms.some(({ type }) => type === "array") ? "[]" : "");
      const description = forms.find((form) => form.description)?.description;
      const values = valuesOf(field);
      if (!description) {
        if (!about.includes(code(name))) throw new Error(`The field ${path} is not described.`);
        if (values) notes.push(`${code(name)} is one of ${values}`);
        return rowsBelow(field, `${path}.`, about, notes);
      }
      const key = JSON.stringify([name, field]);
      if (shown.has(key)) {
        if (!prefix) return [`| ${code(path)} | As above |`];
        repeated.push(code(name));
        return [];
      }
      shown.add(key);
      const sentences = [description, ...values ? [`One of ${values}`] : []];
      const below = rowsBelow(field, `${path}.`, about + description, sentences);
      return [`| ${code(path)} | ${sentences.join(". ")} |`, ...below];
    });
    if (repeated.length) notes.push(`As above: ${repeated.join(", ")}`);
    return rows;
  }

  return rowsBelow(z.toJSONSchema(result), "", "", []);
}
