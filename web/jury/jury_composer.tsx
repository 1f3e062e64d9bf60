import "./jury.css";
import { api, read } from "../api.ts";
import { Loaded, Page, useLoad } from "../ui/index.ts";
import { JuryForm } from "./jury_form.tsx";
import { lessons } from "./learnt.ts";
import { Recall } from "./recall.tsx";
import { Scoreboard, WeightRules } from "./weights.tsx";

export function JuryComposer() {
  const loaded = useLoad(
    () => Promise.all([read(api.connections.$get({ query: {} })), read(api.weights.$get())]),
    [lessons.value],
  );
  return (
    <Page
      title="What should the jury decide?"
      lead="Several models answer at once, blind. You get the split, and exactly why they differ."
    >
      <Loaded of={loaded}>
        {([connections, { rules, unused, topics, scoreboard }]) => (
          <>
            <JuryForm connections={connections} topics={topics} />
            <Recall />
            <WeightRules connections={connections} topics={topics} rules={rules} unused={unused} />
            <Scoreboard scores={scoreboard} />
          </>
        )}
      </Loaded>
    </Page>
  );
}
