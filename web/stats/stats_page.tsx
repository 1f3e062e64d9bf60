import "./stats.css";
import { useEffect } from "preact/hooks";
import type { Stats } from "../../src/contract/stats.ts";
import {
  MEMBER_MEASURES,
  NOTHING_COUNTED,
  outcomeLines,
  spendInWords,
  spendTables,
  totalInWords,
  unreadableInWords,
  WHAT_COUNTS,
} from "../../src/contract/stats_words.ts";
import { api, read } from "../api.ts";
import { revision } from "../history/changes.ts";
import { Empty, Loaded, Loading, Notice, Page, plural, Section, useLoad } from "../ui/index.ts";
import { BarChart } from "./bar_chart.tsx";

export function StatsPage() {
  const loaded = useLoad(() => read(api.stats.$get()), [revision.value]);
  useEffect(() => void (loaded.data?.pending && loaded.reload()), [loaded.data]);
  return (
    <Page title="Stats" lead={WHAT_COUNTS} wide>
      <Loaded of={loaded}>
        {(stats) =>
          stats.pending
            ? <Loading>Reading the logs of {plural(stats.pending, "more meeting")}…</Loading>
            : stats.meetings || stats.unreadable
            ? <Charts stats={stats} />
            : <Empty icon="chart" title="Nothing to count yet">{NOTHING_COUNTED}</Empty>}
      </Loaded>
    </Page>
  );
}

function Charts({ stats }: { stats: Stats }) {
  const { unreadable, total, members, outcomes } = stats;
  return (
    <>
      {unreadable > 0 && <Notice tone="warn">{unreadableInWords(unreadable)}</Notice>}
      <Section title="Spending" lead={`${totalInWords(stats)}.`}>
        <div class="charts">
          {spendTables(stats).map(({ heading, rows }) => (
            <BarChart
              key={heading}
              title={`By ${heading.toLowerCase()}`}
              bars={rows.map(({ name, spend }) => ({
                name,
                amount: spend.knownCost,
                words: spendInWords(spend),
                open: spend.cost === null,
              }))}
            />
          ))}
        </div>
        {total.cost === null && <p class="hint">A striped end stands for calls of unknown cost.</p>}
      </Section>
      <Section title="Members" lead="Each model, whichever connection seated it.">
        <div class="charts">
          {MEMBER_MEASURES.map(({ heading, amount, share, words }) => (
            <BarChart
              key={heading}
              title={heading}
              share={share}
              bars={members.map((member) => (
                { name: member.model, amount: amount(member), words: words(member) }
              ))}
            />
          ))}
        </div>
      </Section>
      <Section title="Outcomes">
        {outcomeLines(stats).map((line) => <p key={line}>{line}</p>)}
        <p class="muted">
          {!outcomes.length && "None yet. Say under a meeting's verdict how it turned out. "}
          Juries' outcomes are on the <a href="/jury">scoreboard</a>.
        </p>
      </Section>
    </>
  );
}
