import { Refusal } from "../rules/core/refusal.ts";
import { apiRoutes } from "./api.ts";
import { answerChatFailure, chatRoutes, isChatPath } from "./chat/routes.ts";
import { routes } from "./context.ts";
import {
  answerFailure,
  ownSiteOnly,
  safeHeaders,
  signedInOnly,
  smallBody,
  untilCutOff,
} from "./guards.ts";
import { openApi } from "./openapi.ts";
import { webApp } from "./web_app.ts";

export const site = routes()
  .onError((error, c) => (isChatPath(c.req.path) ? answerChatFailure : answerFailure)(error, c))
  .use(safeHeaders, ownSiteOnly)
  .use("/api/*", signedInOnly, untilCutOff, smallBody)
  .route("/api", apiRoutes)
  .get("/api/openapi.json", (c) => c.json(openApi(apiRoutes.routes)))
  .all("/api/*", (c) => {
    throw new Refusal("not-found", `There is no route ${c.req.method} ${c.req.path}.`);
  })
  .route("/v1", chatRoutes)
  .route("/", webApp);
