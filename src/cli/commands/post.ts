import { command } from "../command.ts";

export const postCommand = command({
  name: "post",
  args: "ID",
  summary: "Post a review to its GitHub pull request, or update what is there",
  details: "The review must have been made with --pr. It exits 0 if it was posted, and else 1.",
  async run(context, [id]) {
    const { Poster } = await import("../posting.ts");
    const outcome = await new Poster(context).post(id);
    context.result(outcome, outcome.posted ? outcome.url : "");
    return outcome.posted ? 0 : 1;
  },
});
