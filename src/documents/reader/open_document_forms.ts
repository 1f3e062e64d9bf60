// An OpenDocument form keeps its values in attributes, which anydoc does not read.
import { tickBox, UNKNOWN_CHARACTER } from "./reading.ts";
import { edited, elements, escapeXml, replacement, type XmlElement } from "./xml.ts";

const CONTROLS = ["checkbox", "radio", "listbox", "combobox", "text", "textarea", "formatted-text"]
  .concat("number", "date", "time").map((kind) => `form:${kind}`);

/** Puts each value where its field or control stands. */
export function withFormValues(content: string): string {
  const controls = new Map(
    elements(content, ...CONTROLS).map((control) => [control.attributes["form:id"], control]),
  );
  return edited(content, ["field:fieldmark", "draw:control"], (element) => {
    const control = controls.get(element.attributes["draw:control"] ?? "");
    const value = control ? controlValue(control) : fieldValue(element);
    return replacement(element, escapeXml(value));
  });
}

function controlValue({ name, attributes, content }: XmlElement): string {
  const now = (key: string, of = attributes) => of[`form:current-${key}`] ?? of[`form:${key}`];
  if (name === "form:checkbox" || name === "form:radio") {
    const ticked = now("state") === "checked" || now("selected") === "true";
    return `${tickBox(ticked)} ${attributes["form:label"] ?? ""} `;
  }
  const chosen = elements(content, "form:option").map((option) => option.attributes)
    .filter((option) => now("selected", option) === "true");
  return chosen.map((option) => option["form:label"]).join(", ") || (now("value") ?? "");
}

/** The fields that come from Word's forms. */
function fieldValue({ attributes, content }: XmlElement): string {
  const values = (name: string): (string | undefined)[] =>
    elements(content, "field:param").filter((param) => param.attributes["field:name"] === name)
      .map((param) => param.attributes["field:value"]);
  const type = attributes["field:type"] ?? "";
  if (type.endsWith("FORMCHECKBOX")) return tickBox(values("Checkbox_Checked")[0] === "true");
  if (!type.endsWith("FORMDROPDOWN")) return "";
  const chosen = Number(values("Dropdown_Selected")[0] ?? 0);
  return values("Dropdown_ListEntry")[chosen] ?? UNKNOWN_CHARACTER;
}
