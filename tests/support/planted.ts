// Secrets of real shapes. They are made at run time, so that this repository holds none.
import { createHash } from "node:crypto";

const LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";
const ALPHANUMERIC = `${LETTERS}0123456789`;
const HEX = "0123456789abcdef";

/** The same characters for the same seed. */
function drawing(seed) {
  let drawn = 0;
  return (length, alphabet = ALPHANUMERIC) =>
    [...createHash("shake256", { outputLength: length }).update(`${seed} ${drawn++}`).digest()]
      .map((byte) => alphabet[byte % alphabet.length]).join("");
}

/** Keys that give themselves away wherever they stand, by kind. */
export function shapedKeys(seed) {
  const draw = drawing(seed);
  const encoded = (value) => Buffer.from(JSON.stringify(value)).toString("base64url");
  return {
    aws: `AKIA${draw(16, "ABCDEFGHIJKLMNOPQRSTUVWXYZ234567")}`,
    github: `ghp_${draw(36)}`,
    githubFineGrained: `github_pat_${draw(22)}_${draw(59)}`,
    gitlab: `glpat-${draw(20)}`,
    openai: `sk-proj-${draw(74)}T3BlbkFJ${draw(74)}`,
    anthropic: `sk-ant-api03-${draw(93)}AA`,
    openrouter: `sk-or-v1-${draw(64, HEX)}`,
    xai: `xai-${draw(80)}`,
    groq: `gsk_${draw(52)}`,
    huggingface: `hf_${draw(34, LETTERS)}`,
    google: `AIza${draw(35)}`,
    stripe: `sk_live_${draw(24)}`,
    slack: `xoxb-${draw(12, "123456789")}-${draw(13, "123456789")}-${draw(24)}`,
    sendgrid: `SG.${draw(22)}.${draw(43)}`,
    npm: `npm_${draw(36)}`,
    pypi: `pypi-AgEIcHlwaS5vcmc${draw(70)}`,
    shopify: `shpat_${draw(32, HEX)}`,
    digitalocean: `dop_v1_${draw(64, HEX)}`,
    twilio: `SK${draw(32, HEX)}`,
    jwt: `${encoded({ alg: "HS256" })}.${encoded({ sub: draw(12) })}.${draw(43)}`,
  };
}

/** Secrets that only their surroundings give away: each one's value, and a text that holds it. */
export function plainSecrets(seed) {
  const draw = drawing(`plain ${seed}`);
  const word = () => `Tulip${draw(3, "23456789")}${draw(4, "bcdfghjk")}!`;
  return [
    [word(), (value) => `DB_PASSWORD=${value}`],
    [word(), (value) => `      POSTGRES_PASSWORD: ${value}`],
    [word(), (value) => `      - MYSQL_ROOT_PASSWORD=${value}`],
    [word(), (value) => `DATABASE_URL=postgres://shop:${value}@db:5432/shop`],
    [draw(20), (value) => `cache = connect("rediss://:${value}@cache.internal:6380")`],
    [word(), (value) => `"Server=db;User Id=sa;Password=${value};"`],
    [word(), (value) => `smtp = {"user": "shop", "password": "${value}"}`],
    [word(), (value) => `define('DB_PASSWORD', '${value}');`],
    [word(), (value) => `<password>${value}</password>`],
    [word(), (value) => `- name: DB_PASSWORD\n  value: "${value}"`],
    [`${draw(19)}/${draw(20)}`, (value) => `aws_secret_access_key = ${value}`],
    [draw(32, HEX), (value) => `const apiKey = "${value}";`],
    [draw(40), (value) => `curl -H "Authorization: Bearer ${value}" https://shop.test`],
  ].map(([value, around]) => ({ value, text: around(value) }));
}

/** How a 1,024-bit RSA key begins in PKCS #8. */
const KEY_START = "MIICdgIBADANBgkqhkiG9w0BAQEFAASCAmAwggJcAgEAAoGB";

/** A private key's text, and the lines of its body. Its last line has no digit and no padding. */
export function privateKey(seed = "") {
  const draw = drawing(`key ${seed}`);
  const body = KEY_START + draw(784, `${ALPHANUMERIC}+/`) +
    `j${draw(2, LETTERS)}+VNK+${draw(4, LETTERS)}`;
  const lines = body.match(/.{1,64}/g);
  const edge = (word) => `-----${word} PRIVATE KEY-----`;
  return { text: [edge("BEGIN"), ...lines, edge("END"), ""].join("\n"), lines };
}

/** One text with a secret of every shape, and the values that must never leave. */
export function planted(seed) {
  const keys = Object.entries(shapedKeys(seed));
  const plain = plainSecrets(seed);
  const key = privateKey(seed);
  const lines = [
    ...keys.map(([kind, key]) => `${kind}("${key}")`),
    ...plain.map(({ text }) => text),
  ];
  return {
    text: `${lines.join("\n")}\n${key.text}`,
    values: [...keys.map(([, key]) => key), ...plain.map(({ value }) => value), ...key.lines],
  };
}
