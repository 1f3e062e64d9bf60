// The web app's files. They hold nothing private, so they need no credential.
import { etag } from "hono/etag";
import css from "../../build/app.css" with { type: "text" };
import script from "../../build/app.js" with { type: "text" };
import page from "../../web/index.html" with { type: "text" };
import { routes } from "./context.ts";

const headers = (type: string) => ({
  "content-type": `${type}; charset=utf-8`,
  "cache-control": "no-cache",
});

export const webApp = routes()
  .get("/app.js", etag(), (c) => c.body(script, 200, headers("text/javascript")))
  .get("/app.css", etag(), (c) => c.body(css, 200, headers("text/css")))
  .get("*", (c) => c.body(page, 200, headers("text/html")));
