import type { AlikeRequest } from "../../contract/history_requests.ts";
import type { Alike, Listed, Recalled, Summary } from "../../contract/history_responses.ts";
import { subjectOf } from "../../lib/text.ts";
import type { Catalog } from "../catalog.ts";
import type { Search } from "../search/search.ts";
import { LONGEST_TERM, MOST_TERMS } from "../search/text.ts";
import { closedPart, decisionsOf } from "../sessions.ts";
import { areAlike } from "./likeness.ts";
import { closestFirst, matchQuestions } from "./ranking.ts";
import { keywordsOf, stemsOf } from "./words.ts";

const RECALLED_AT_MOST = 10;
const ALIKE_AT_MOST = 3;
/** The most meetings whose text is read for one query. */
const TEXTS_READ = 60;
/** A question that holds no more of the query than this is about something else. */
const LEAST_COVERAGE = 0.5;
const ASIDES = ["transcript", "documents", "members"];

type FoundAlike = Omit<Alike, "turnedOutWrong">;

/** A jury's options are part of its question, but "No" as an option negates nothing. */
const withoutYesOrNo = (text: string): string => text.replace(/^(?:yes|no)$/gim, "");

/** Finds what real meetings and juries decided. */
export class Decisions {
  constructor(
    private catalog: Catalog,
    private search: Search,
    private presentable: (meetings: Listed[]) => Promise<Listed[]>,
  ) {}

  /** Those whose question has all or most of the words, and those whose text has them all. */
  async find(words: string): Promise<Recalled[]> {
    const decided = await this.#decided();
    // A phrase must occur as it is.
    const stems = /["“”„]/.test(words) ? [] : stemsOf(words).slice(0, MOST_TERMS);
    const keywords = keywordsOf(words).slice(0, MOST_TERMS);
    const matches = await matchQuestions(decided, keywords);
    const closest = matches.filter(({ coverage }) => coverage > LEAST_COVERAGE)
      .sort(closestFirst).slice(0, RECALLED_AT_MOST);
    const near = closest.map(({ summary }) => summary);
    const isSettled = stems.length && closest[RECALLED_AT_MOST - 1]?.coverage === 1;
    const { meetings: inText } = await this.search.find(
      isSettled ? near : near.concat(decided.filter((summary) => !near.includes(summary))),
      stems.map((stem) => stem.slice(0, LONGEST_TERM)).join(" ") || words,
      { offset: 0, limit: TEXTS_READ },
    );
    const inQuestion = near.filter(({ id }) =>
      stems.length && !inText.some((one) => one.id === id)
    );
    const found = await this.presentable([
      ...inText,
      ...inQuestion.map((summary) => ({ ...summary, hits: [] })),
    ]);
    const ids = new Set(found.map(({ id }) => id));
    const ofFound = matches.filter(({ summary }) => ids.has(summary.id));
    const scored = found.flatMap(closedPart).map((meeting) => {
      const { id, hits } = meeting;
      const { coverage = 0, focus = 0 } = ofFound.find(({ summary }) => summary.id === id) ?? {};
      const asides = hits.filter(({ field }) => ASIDES.includes(field)).length;
      const ofText = coverage === 1 ? 1 : hits.length && 1 - asides / hits.length / 2;
      return { meeting, score: coverage + ofText, focus };
    }).sort((a, b) => b.score - a.score || b.focus - a.focus).slice(0, RECALLED_AT_MOST);
    return await Promise.all(scored.map(async ({ meeting }) => {
      const decisions = decisionsOf(meeting, await this.search.indexer.gist(meeting));
      return { ...meeting, decided: decisions[decisions.length - 1].decided, decisions };
    }));
  }

  /** Earlier verdicts on the same question, in the same folder or none, the newest first. */
  async alike({ question, options = [], folder }: AlikeRequest): Promise<FoundAlike[]> {
    const among = (await this.#decided()).filter((summary) => summary.folder === folder);
    const near = (await matchQuestions(among, keywordsOf(subjectOf(question))))
      .filter(({ coverage, focus }) => Math.max(coverage, focus) > LEAST_COVERAGE)
      .sort(closestFirst).slice(0, RECALLED_AT_MOST).map(({ summary }) => ({
        ...summary,
        hits: [],
      }));
    const asked = withoutYesOrNo([question, ...options].join("\n"));
    const found: FoundAlike[] = [];
    for (const meeting of await this.presentable(near)) {
      const gist = await this.search.indexer.gist(meeting);
      const brief = gist.find(({ field }) => field === "brief")?.text ?? "";
      // A follow-up leans on what came before it, and a question about a document on the document.
      const [first] = decisionsOf(meeting, gist);
      const standsAlone = !gist.some(({ field }) => field === "documents");
      if (!first.verdict || first.verdict.code === "incomplete" || !standsAlone) continue;
      if (!areAlike(asked, withoutYesOrNo(brief))) continue;
      found.push({ ...first, id: meeting.id, procedure: meeting.procedure });
    }
    return found.sort((a, b) => b.updatedAt - a.updatedAt).slice(0, ALIKE_AT_MOST);
  }

  async #decided(): Promise<Summary[]> {
    await this.catalog.idle();
    // A card without `sessions` is an old one, which may turn out to have some.
    return this.catalog.all().filter(({ procedure, status, simulated, sessions }) =>
      procedure !== "eval" && !simulated && (status === "complete" || sessions?.length !== 0)
    );
  }
}
