import { routes } from "./context.ts";
import { callRoutes } from "./routes/calls.ts";
import { candidateRoutes } from "./routes/candidates.ts";
import { connectionRoutes } from "./routes/connections.ts";
import { councilRoutes } from "./routes/councils.ts";
import { deviceRoutes } from "./routes/devices.ts";
import { dismissalRoutes } from "./routes/dismissals.ts";
import { documentRoutes } from "./routes/documents.ts";
import { evalRoutes } from "./routes/evals.ts";
import { fixRoutes } from "./routes/fixes.ts";
import { hermesRoutes } from "./routes/hermes.ts";
import { historyRoutes } from "./routes/history.ts";
import { juryRoutes } from "./routes/juries.ts";
import { keyRoutes } from "./routes/keys.ts";
import { meetingRoutes } from "./routes/meetings.ts";
import { postRoutes } from "./routes/posts.ts";
import { securityRoutes } from "./routes/security.ts";
import { serverRoutes } from "./routes/server.ts";
import { statsRoutes } from "./routes/stats.ts";
import { workspaceRoutes } from "./routes/workspaces.ts";

/** Everything under /api. Its type is the client's. */
export const apiRoutes = routes()
  .route("/", meetingRoutes)
  .route("/", juryRoutes)
  .route("/", evalRoutes)
  .route("/", historyRoutes)
  .route("/", statsRoutes)
  .route("/", connectionRoutes)
  .route("/", councilRoutes)
  .route("/", documentRoutes)
  .route("/", workspaceRoutes)
  .route("/", candidateRoutes)
  .route("/", fixRoutes)
  .route("/", postRoutes)
  .route("/", dismissalRoutes)
  .route("/", securityRoutes)
  .route("/", hermesRoutes)
  .route("/", deviceRoutes)
  .route("/", keyRoutes)
  .route("/", callRoutes)
  .route("/", serverRoutes);

export type Api = typeof apiRoutes;
