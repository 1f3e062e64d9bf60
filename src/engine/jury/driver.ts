import { composeForJury } from "../../prompts/jury/compose.ts";
import { opinionSchema, readJuryMove } from "../../prompts/jury/moves.ts";
import { documentBlocks, promptRoom, tooSmall } from "../../prompts/materials.ts";
import { estimateTokens, promptBody } from "../../prompts/prompt.ts";
import { tokensOfImages } from "../../rules/core/images.ts";
import { toConfirm } from "../../rules/jury/counting.ts";
import type { JuryStep } from "../../rules/jury/events.ts";
import type { Jury } from "../../rules/jury/state.ts";
import { Gate } from "../../security/secrets/gate.ts";
import { KeptResults } from "../../store/kept_results.ts";
import type { Store } from "../../store/store.ts";
import { layOutDocuments } from "../documents.ts";
import type { Driver } from "../driver.ts";
import { seatImages } from "../images.ts";
import { Memory } from "../memory.ts";
import { allowIncluded } from "../secrets.ts";
import { simulatedReply } from "./demo.ts";
import { juryBudget } from "./estimate.ts";

export async function openJuryDriver(store: Store, first: Jury): Promise<Driver<Jury>> {
  const { question, options } = first;
  const { documentSet, opening } = await layOutDocuments(store, first, {
    query: question,
    budget: juryBudget(first),
    anyHeard: first.jurors.some((juror) => juror.first),
  });
  const documents = documentBlocks(documentSet.excerpts, documentSet.shown);
  const gate = new Gate();
  await allowIncluded(store, first, gate);
  const kept = new KeptResults(store.folder(first.id));
  return {
    opening,
    async question(jury, seat, step: JuryStep) {
      const voting = step === "juror" || step === "rebuttal";
      const memory = voting && documentSet.tools.length
        ? await Memory.open(kept, { proceeding: jury, seat, step, gate })
        : null;
      const tools = memory?.tools(documentSet.tools) ?? [];
      // Grouping and summing up concern what the jurors said, not what they read.
      const { images, notes, counts } = seatImages(
        seat,
        voting ? documentSet.shown : [],
        store.folder(jury.id),
      );
      const materials = voting ? [...documents, ...notes] : [];
      const bare = { ...composeForJury(jury, materials, seat, tools.length > 0), images };
      const composed = {
        prompt: bare,
        tokens: estimateTokens(bare.system + promptBody(bare), seat) + tokensOfImages(images),
      };
      if (composed.tokens > promptRoom(seat, jury.settings.maxOutput)) {
        return tooSmall(seat, "the question");
      }
      const { prompt, tokens } = memory?.addTo(composed) ?? composed;
      return {
        prompt,
        promptTokens: tokens,
        tools,
        unread: [],
        images: counts,
        research: false,
        standsAlone: !voting,
        gate,
        seconds: jury.settings.turnLimit,
        schema: voting
          ? () => opinionSchema(step, options, toConfirm(jury, seat.id) !== null)
          : undefined,
        script: () => simulatedReply(jury, seat.id, step),
        async read(reply, results) {
          await memory?.save(results);
          return readJuryMove(step, options, reply);
        },
      };
    },
  };
}
