// What a chat completion costs in time, with members that answer at once.
import { openEndpoint } from "../server/chat/support.ts";
import { scratchMoot } from "../support/moot.ts";
import { medianTime, words } from "./support.ts";

/** Each earlier message has about 1,000 characters. */
const conversation = (count) => [
  ...Array.from(
    { length: count },
    (_, at) => ({ role: at % 2 ? "assistant" : "user", content: words(150, `Message-${at}`) }),
  ),
  { role: "user", content: "Which database?" },
];

export default async function () {
  await using endpoint = await openEndpoint({ makeMoot: scratchMoot });
  const time = (count, status) => {
    const messages = conversation(count);
    return medianTime(async () => {
      const response = await endpoint.post({ messages });
      const text = await response.text();
      if (response.status !== status) throw new Error(text);
    });
  };
  const usual = await time(10, 200);
  const tenfold = await time(100, 200);
  const refused = await time(1100, 400);
  return [
    ["10 earlier messages of 1,000 characters", usual, 1000],
    ["100 such messages", tenfold, 2000],
    ["1,100 such messages, refused", refused, 500],
  ].map(([measure, ms, most]) => ({
    measure: `A chat completion: ${measure}`,
    value: `${Math.round(ms)} ms`,
    target: `Under ${most} ms`,
    met: ms < most,
  }));
}
