import "./welcome.css";
import { useLocation } from "preact-iso";
import { api, read } from "../api.ts";
import { ActionButton, type ButtonLook, LinkButton, useTitle } from "../ui/index.ts";

const ORDER_OF_BUSINESS = [
  ["Openings", "Each model takes a position blind, so that none simply follows the first."],
  [
    "The floor",
    "If they differ, they answer each other by quotation. Moot checks every quote, and only its author can close an objection.",
  ],
  [
    "The vote",
    "One drafts the answer and the rest vote on its exact text. Dissent stays in the verdict.",
  ],
];

export function DemoButton({ review, ...look }: ButtonLook & { review?: boolean }) {
  const { route } = useLocation();
  const play = async () =>
    route(`/meetings/${(await read(api.demo.$post({ json: { review } }))).id}`);
  return (
    <ActionButton icon="play" {...look} act={play}>
      {review ? "Play a review" : "Play the demo"}
    </ActionButton>
  );
}

/** The first screen, until there is a model to seat. */
export function Welcome() {
  useTitle("Welcome");
  return (
    <div class="page stack welcome">
      <h1>
        Let several models argue it out, <em>on the record.</em>
      </h1>
      <p class="lead">
        Moot seats a council of AI models, holds them to rules of order, and hands you a verdict
        that never claims more agreement than there was.
      </p>
      <div class="stack tight">
        <div class="row">
          <DemoButton variant="primary" />
          <DemoButton review />
          <LinkButton href="/connections" icon="plug">Add a model</LinkButton>
        </div>
        <p class="muted small">
          Both are scripted, and need no key. Your own meetings can seat Codex, Claude Code, an API
          key or a local model.
        </p>
      </div>
      <ol class="order plain columns">
        {ORDER_OF_BUSINESS.map(([title, text], index) => (
          <li key={title} data-member={"ABC"[index]}>
            <h2>{title}</h2>
            <p class="muted">{text}</p>
          </li>
        ))}
      </ol>
    </div>
  );
}
