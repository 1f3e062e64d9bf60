// The web app's files. They hold nothing private, so they need no credential.
import { etag } from "hono/etag";
import css from "../../build/app.css" with { type: "text" };
import script from "../../build/app.js" with { type: "text" };
import chunkTexts from "../../build/chunks.json" with { type: "json" };
import page from "../../web/index.html" with { type: "text" };
import { routes } from "./context.ts";

/** The scripts that app.js imports. Each name holds a hash of the content, so it never goes stale. */
const chunks = new Map<string, string>(Object.entries(chunkTexts));
const FOR_GOOD = "max-age=31536000, immutable";

const headers = (type: string, caching = "no-cache") => ({
  "content-type": `${type}; charset=utf-8`,
  "cache-control": caching,
});

export const webApp = routes()
  .get("/app.js", etag(), (c) => c.body(script, 200, headers("text/javascript")))
  .get("/app.css", etag(), (c) => c.body(css, 200, headers("text/css")))
  .get("/:name{[^/]+\\.js}", (c) => {
    const chunk = chunks.get(c.req.param("name"));
    return chunk === undefined
      ? c.notFound()
      : c.body(chunk, 200, headers("text/javascript", FOR_GOOD));
  })
  .get("*", (c) => c.body(page, 200, headers("text/html")));
