import { assertAccessible, browserTest, openApp, screenshots } from "../support/browser.ts";
import { until } from "../support/moot.ts";
import { openChamber } from "./chamber.ts";

browserTest("a wait for a provider is shown on the page and the command line", async () => {
  await using chamber = await openChamber(
    ({ seat }) => seat === "B" ? { status: 429, headers: { "retry-after": "600" } } : undefined,
    { seats: 2 },
  );
  const { moot } = chamber;
  await using app = await openApp(moot);
  const { page } = app;
  const { id, path } = await chamber.convene();
  await page.goto(new URL(path, page.url()).href);
  await page.getByText("Waiting for Birch").waitFor();
  await page.getByRole("timer").getByText(/^Asking again in 5\d\d s\.$/).waitFor();
  await page.locator(".roll [data-member=B]").getByText("Waiting").first().waitFor();
  await assertAccessible(page);
  await screenshots(page, "waiting", { fullPage: false });

  let shown = "";
  const watching = moot.run(["watch", id], { onStderr: (text) => shown += text });
  await until(() => /Waiting 600 s for Birch\. .* answered 429/.test(shown), "the line");

  await moot.run(["pause", id]);
  await watching;
  await page.getByText("Waiting for Birch").waitFor({ state: "detached" });
});
