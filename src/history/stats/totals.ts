// Adds up meetings' figures.
import type { MemberStats, Spend, Stats } from "../../contract/stats.ts";
import { knownCost, type Spending } from "../../rules/core/spending.ts";
import type { CallFigures } from "./calls.ts";
import type { Figures } from "./figures.ts";

function sum<Row>(rows: Row[], amount: (row: Row) => number): number {
  return rows.reduce((total, row) => total + amount(row), 0);
}

function spendOf(rows: Spending[]): Spend {
  const dollars = sum(rows, ({ cost }) => cost);
  const unpricedCalls = sum(rows, (row) => row.unpricedCalls);
  return {
    calls: sum(rows, ({ calls }) => calls),
    cost: knownCost({ cost: dollars, unpricedCalls }),
    knownCost: Number(dollars.toFixed(6)),
    unpricedCalls,
    subscriptionCalls: sum(rows, (row) => row.subscriptionCalls),
    interruptedCalls: sum(rows, (row) => row.interruptedCalls),
  };
}

const dearestFirst = (a: Spend, b: Spend): number => b.knownCost - a.knownCost || b.calls - a.calls;

function memberOf(model: string, calls: CallFigures[], findings: Figures["findings"]): MemberStats {
  const own = findings.filter(({ foundBy }) => foundBy.includes(model));
  const timed = sum(calls, (row) => row.timed);
  return {
    model,
    asked: sum(calls, ({ asked }) => asked),
    failures: sum(calls, ({ failures }) => failures),
    seconds: timed ? Math.round(sum(calls, ({ ms }) => ms) / timed) / 1000 : null,
    findings: own.length,
    foundAlone: own.filter(({ foundBy, stood }) => stood && foundBy.length === 1).length,
    dismissed: own.filter(({ dismissed }) => dismissed).length,
  };
}

export function totalsOf(all: Figures[]): Omit<Stats, "pending" | "unreadable"> {
  const calls = all.flatMap((figures) => figures.calls);
  const findings = all.flatMap((figures) => figures.findings);
  const outcomes = all.flatMap((figures) => figures.outcomes);
  const byModel = [...Map.groupBy(calls, ({ model }) => model)];
  return {
    meetings: all.length,
    total: spendOf(calls),
    months: [...Map.groupBy(calls, ({ month }) => month)]
      .map(([month, rows]) => ({ month, ...spendOf(rows) }))
      .sort((a, b) => a.month < b.month ? -1 : 1),
    models: byModel.map(([model, rows]) => ({ model, ...spendOf(rows) })).sort(dearestFirst),
    repositories: [...Map.groupBy(all, ({ repository }) => repository)]
      .map(([repository, own]) => ({ repository, ...spendOf(own.flatMap(({ calls }) => calls)) }))
      .sort(dearestFirst),
    members: byModel.map(([model, rows]) => memberOf(model, rows, findings))
      .sort((a, b) => a.model < b.model ? -1 : 1),
    outcomes: [...Map.groupBy(outcomes, ({ verdict }) => verdict)].map(([verdict, own]) => (
      { verdict, right: own.filter(({ right }) => right).length, of: own.length }
    )),
  };
}
