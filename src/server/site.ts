import { Refusal } from "../rules/core/refusal.ts";
import { api } from "./api.ts";
import { routes } from "./context.ts";
import {
  answerFailure,
  ownSiteOnly,
  safeHeaders,
  signedIn,
  smallBody,
  untilCutOff,
} from "./guards.ts";
import { openApi } from "./openapi.ts";
import { webApp } from "./web_app.ts";

export const site = routes()
  .onError(answerFailure)
  .use(safeHeaders, ownSiteOnly)
  .use("/api/*", signedIn, untilCutOff, smallBody)
  .route("/api", api)
  .get("/api/openapi.json", (c) => c.json(openApi(api.routes)))
  .all("/api/*", (c) => {
    throw new Refusal("not-found", `There is no route ${c.req.method} ${c.req.path}.`);
  })
  .route("/", webApp);
