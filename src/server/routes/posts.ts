import { PostOutcome } from "../../contract/post_outcome.ts";
import { about, idOf, routes } from "../context.ts";

export const postRoutes = routes().post(
  "/meetings/:id/post",
  about("Post a review to its GitHub pull request, or update what is there", PostOutcome),
  async (c) => {
    const { scheduler, store } = c.env.app;
    const { postReview } = await import("../../posting/post.ts");
    return c.json(await postReview(await scheduler.read(idOf(c)), store.dataDir));
  },
);
