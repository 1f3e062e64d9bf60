// Secrets with no shape of their own, known by their place in an address, a header or a command.
import type { SecretSpan } from "./span.ts";
import { anyOf, isPlaceholder, isWords, looksRandom } from "./values.ts";

interface Place {
  kind: string;
  /** What stands before the secret. */
  start: RegExp;
  /** Its first group is the secret. */
  rest: RegExp;
  counts(secret: string, whole: string): boolean;
}

const PLACES: Place[] = [{
  kind: "password in an address",
  start: /:\/\/[^\s:/@"'<>]{0,100}:|jdbc:oracle:thin:\w{1,40}\//,
  rest: /([^\s/"'<>`\\]{3,200})@(?=[\w[$-])/,
  counts: (secret, whole) => whole !== `://${secret}:${secret}@`,
}, {
  kind: "password in an address",
  start: /:(?=[^\s:"'`]{3,100}@tcp\()/,
  rest: /([^\s:]+)@tcp/,
  counts: () => true,
}, {
  // Git cuts a hunk's heading at 80 characters, which can leave most of a secret and no shape.
  kind: "possible start of a key",
  start: /@@ (?=[^\r\n]{76,80}(?:[\r\n]|$))[^\r\n]*["' ]/,
  rest: /([^\s"']{12,})(?=[\r\n]|$)/,
  counts: (secret) => looksRandom(secret) || /(\d\D+){3}/.test(secret),
}, {
  kind: "token in an address",
  start: /:\/\/(?=\w{20,200}@)|[?&](?:sig|appid)=/,
  rest: /([\w%]{20,200})/,
  counts: looksRandom,
}, {
  kind: "token in a header",
  start: /\b(?:[Bb]earer|Basic|Token) /,
  rest: /([\w+/.~-]{16,4000}={0,2})/,
  counts: looksRandom,
}, {
  kind: "password",
  start: anyOf(
    /--password |requirepass |sshpass -p ?|IDENTIFIED BY '|(?:WITH|ENCRYPTED) PASSWORD '/,
    /identified by '|ConvertTo-SecureString (?=["'])|auth=\(["'][\w.@-]{1,60}["'], ?(?=["'])/,
    /mysql(?:dump|admin)? [^\n|&;]{0,100}?(?<= )-p|docker login [^\n|&;]{0,100}?(?<= )-p /,
    /redis-cli [^\n|&;]{0,100}?(?<= )-a |curl [^\n|&;]{0,200}?(?<= )(?:-u|--user) ["']?[\w.@-]+:/,
  ),
  rest: /["']?([^\s"'`\\]{6,200})/,
  counts: (secret) => !isWords(secret),
}];

const FINDERS = PLACES.map((place) => ({
  ...place,
  pattern: new RegExp(`(?:${place.start.source})${place.rest.source}`, "dg"),
}));

export const passwords = (text: string): SecretSpan[] =>
  FINDERS.flatMap(({ kind, pattern, counts }) =>
    [...text.matchAll(pattern)].flatMap(({ 0: whole, 1: secret, indices }) => {
      const [start, end] = indices?.[1] ?? [0, 0];
      return !isPlaceholder(secret) && counts(secret, whole) ? [{ start, end, kind }] : [];
    })
  );
