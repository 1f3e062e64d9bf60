// The first page loads all of this. So markdown.tsx, whose parser is large, is imported by itself.
import "./controls.css";
import "./surfaces.css";
import "./prose.css";

export * from "./action_button.tsx";
export * from "./button.tsx";
export * from "./dialog.tsx";
export * from "./fields.tsx";
export * from "./format.ts";
export * from "./hooks.ts";
export * from "./icon.tsx";
export * from "./layout.tsx";
export * from "./lines_field.tsx";
export * from "./marks.tsx";
export * from "./menu.tsx";
export * from "./message.tsx";
export * from "./states.tsx";
export * from "./stored.ts";
export * from "./toast.tsx";
export * from "./window.ts";
