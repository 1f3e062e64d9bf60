import "./history.css";
import { useState } from "preact/hooks";
import type { HistoryPage, Overview } from "../../src/contract/history_responses.ts";
import { api, read } from "../api.ts";
import {
  Button,
  Chip,
  ErrorNotice,
  Icon,
  plural,
  TextField,
  useDebounced,
  useLoad,
} from "../ui/index.ts";
import { revision } from "./changes.ts";

const PAGE_SIZE = 40;
const CHIPS_AT_FIRST = 6;

interface Choice {
  search: string;
  tags: string[];
  project?: string;
}

export interface Browsing {
  choice: Choice;
  choose(change: Partial<Choice>): void;
  /** Whether `page` is filtered by a search, a project or a tag. */
  narrowed: boolean;
  page?: HistoryPage;
  overview?: Overview;
  error?: Error;
  showMore(): void;
}

/** The history or the archive, as searched and filtered, kept up to date. */
export function useBrowsing(archived: boolean): Browsing {
  const [choice, setChoice] = useState<Choice>({ search: "", tags: [] });
  const [limit, setLimit] = useState(PAGE_SIZE);
  const { tags, project } = choice;
  const search = useDebounced(choice.search, 60).trim();
  const listing = useLoad(async (signal) => {
    const query = {
      search,
      tag: tags,
      project,
      ...archived && { archived: "true" },
      limit: `${limit}`,
    };
    const page = await read(api.meetings.$get({ query }, { init: { signal } }));
    return { page, narrowed: Boolean(search || tags.length || project) };
  }, [search, tags, project, limit, revision.value]);
  const overview = useLoad(
    () => read(api.history.$get({ query: { archived: `${archived}` } })),
    [revision.value],
  );
  return {
    choice,
    choose(change) {
      setChoice({ ...choice, ...change });
      setLimit(PAGE_SIZE);
    },
    narrowed: false,
    ...listing.data,
    overview: overview.data,
    error: listing.error,
    showMore: () => setLimit(limit * 2),
  };
}

export function Finder({ label, browsing }: { label: string; browsing: Browsing }) {
  return (
    <div class="stack tight">
      <div class="history-search" role="search" aria-label={label}>
        <Icon name="search" />
        <TextField
          type="search"
          label={label}
          hideLabel
          placeholder={label}
          value={browsing.choice.search}
          onChange={(search) => browsing.choose({ search })}
        />
      </div>
      <Chips {...browsing} />
      <ErrorNotice error={browsing.error} />
    </div>
  );
}

/** A pressed chip always shows, even if no meeting has its label now, so that it can be unpressed. */
function Chips({ choice, choose, overview }: Browsing) {
  const [all, setAll] = useState(false);
  const names = (
    facets: Overview["tags"] = [],
    pressed: string[],
  ) => [...new Set([...facets.map(({ name }) => name), ...pressed])];
  const projects = names(overview?.projects, choice.project ? [choice.project] : []).map((name) => {
    const pressed = choice.project === name;
    return { name, icon: "folder" as const, pressed, to: { project: pressed ? undefined : name } };
  });
  const tags = names(overview?.tags, choice.tags).map((name) => {
    const pressed = choice.tags.includes(name);
    const next = pressed ? choice.tags.filter((tag) => tag !== name) : [...choice.tags, name];
    return { name, icon: "tag" as const, pressed, to: { tags: next } };
  });
  const chips = [...projects, ...tags];
  const shown = chips.filter((chip, at) => all || chip.pressed || at < CHIPS_AT_FIRST);
  if (!chips.length) return null;
  return (
    <div class="history-chips" role="group" aria-label="Filter by project or tag">
      {shown.map(({ name, icon, pressed, to }) => (
        <Chip
          key={icon + name}
          pressed={pressed}
          onClick={() => choose(to)}
        >
          <Icon name={icon} />
          <span class="truncate">{name}</span>
        </Chip>
      ))}
      {shown.length < chips.length && (
        <Button small variant="quiet" onClick={() => setAll(true)}>
          {chips.length - shown.length} more
        </Button>
      )}
    </div>
  );
}

export function ListEnd({ page, narrowed, showMore }: Browsing) {
  if (!page) return null;
  return (
    <>
      <div class="hint history-note" role="status">
        {narrowed && !page.meetings.length && <p>Nothing matches.</p>}
        {page.unsearched > 0 && (
          <p>The index is being rebuilt: {plural(page.unsearched, "meeting")} not searched yet.</p>
        )}
      </div>
      {page.more && <Button small variant="quiet" onClick={showMore}>Show more</Button>}
    </>
  );
}
