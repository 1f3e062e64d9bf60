import { effect } from "@preact/signals";
import { Menu, stored } from "../ui/index.ts";

const THEMES = { system: "As the system", light: "Light", dark: "Dark" };

const theme = stored("theme", "system");
effect(() => void (document.documentElement.dataset.theme = theme.value));

export function ThemeMenu() {
  const items = Object.entries(THEMES).map(([name, label]) => ({
    label,
    icon: name === theme.value ? "check" as const : "minus" as const,
    onSelect: () => theme.value = name,
  }));
  return <Menu variant="quiet" icon="theme" label="Appearance" items={items} />;
}
