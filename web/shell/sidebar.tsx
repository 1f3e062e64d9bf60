import { useLocation } from "preact-iso";
import { useEffect, useState } from "preact/hooks";
import { HistoryList } from "../history/history_list.tsx";
import { PROCEDURE_PAGES } from "../procedures.ts";
import { Button, Icon, type IconName, LinkButton } from "../ui/index.ts";
import { ThemeMenu } from "./theme.tsx";
import { Wordmark } from "./wordmark.tsx";

const COMPOSERS = Object.values(PROCEDURE_PAGES).flatMap(({ composers }) => composers);

type PageLink = [href: string, label: string, icon: IconName];

const PAGES: PageLink[] = [
  ...COMPOSERS.filter(({ occasional }) => occasional).map((
    { path, label, icon },
  ): PageLink => [path, label, icon]),
  ["/stats", "Stats", "chart"],
  ["/connections", "Connections", "plug"],
  ["/archive", "Archive", "archive"],
  ["/security", "Security", "shield"],
  ["/settings", "Settings", "settings"],
];

/** On a narrow screen it folds into a bar along the top. */
export function Sidebar() {
  const { path } = useLocation();
  const [open, setOpen] = useState(false);
  useEffect(() => setOpen(false), [path]);
  return (
    <header class={open ? "sidebar open" : "sidebar"}>
      <div class="sidebar-top">
        <a href="/" aria-label="Moot home">
          <Wordmark />
        </a>
        <ThemeMenu />
        <span class="sidebar-toggle">
          <Button
            variant="quiet"
            icon={open ? "close" : "menu"}
            label="Menu"
            aria-expanded={open}
            onClick={() => setOpen(!open)}
          />
        </span>
      </div>
      <div
        class="sidebar-body"
        onClick={({ target }) => (target as Element).closest("a") && setOpen(false)}
      >
        <div class="sidebar-new">
          {COMPOSERS.filter(({ occasional }) => !occasional).map(({ path, icon, label }) => (
            <LinkButton key={path} href={path} icon={icon}>{label}</LinkButton>
          ))}
        </div>
        <nav class="sidebar-history" aria-label="History">
          <HistoryList />
        </nav>
        <nav class="sidebar-pages" aria-label="Pages">
          {PAGES.map(([href, label, icon]) => (
            <a key={href} href={href} aria-current={path === href ? "page" : undefined}>
              <Icon name={icon} />
              {label}
            </a>
          ))}
        </nav>
      </div>
    </header>
  );
}
