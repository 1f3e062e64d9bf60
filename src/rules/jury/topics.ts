const SIGNS: Record<string, RegExp> = {
  security:
    /\b(secur\w*|auth(n|z|entic\w*|oriz\w*|oris\w*)?|oauth\d?|jwts?|passwords?|encrypt\w*|vulnerab\w*|xss|csrf|injection|secrets?|tls|2fa|mfa|two-factor|log-?in|permissions?)\b/gi,
  database:
    /\b(databases?|db|(no|my)?sql|sqlite|postgres\w*|mongo\w*|mariadb|redis|dynamo\w*|cassandra|schemas?|orms?|shard\w*|quer(y|ies))\b/gi,
  architecture:
    /\b(architect\w*|micro-?services?|monolith\w*|monorepos?|serverless|kubernetes|k8s|event-driven|graphql|grpc|kafka|rabbitmq|frameworks?|scal(ing|ability))\b/gi,
};

export const TOPICS: string[] = [...Object.keys(SIGNS), "general"];

/** A rule on this topic holds wherever its model has no rule on the question's own. */
export const ANY_TOPIC = "*";

export const topicLabel = (topic: string): string => topic === ANY_TOPIC ? "any topic" : topic;

export const topicName = (text: string): string => text.trim().toLowerCase().replace(/\s+/g, " ");

const spaced = (text: string): string => ` ${topicName(text.replace(/[^\p{L}\p{N}+#]+/gu, " "))} `;

/** One of the owner's own topics that the question names, else the built-in one with the most signs. */
export function guessTopic(question: string, known: string[]): string {
  const words = spaced(question);
  const own = known.find((topic) => !TOPICS.includes(topic) && words.includes(spaced(topic)));
  const [best] = Object.entries(SIGNS)
    .map(([topic, signs]) => ({ topic, count: question.match(signs)?.length ?? 0 }))
    .sort((a, b) => b.count - a.count);
  return own ?? (best.count ? best.topic : "general");
}
