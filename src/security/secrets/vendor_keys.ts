// Keys that their own shape gives away: secretlint's rules, and the shapes that it lacks.
import { rules } from "@secretlint/secretlint-rule-preset-recommend";
import type { Word } from "./long_words.ts";
import type { SecretSpan } from "./span.ts";

/**
 * One of these lets a comment switch the others off, and one opens files. The rest need a whole
 * file or address, and so miss what a diff or a search shows of it.
 */
const LEFT_OUT = [
  "filter-comments",
  "gcp",
  "privatekey",
  "basicauth",
  "database-connection-string",
];

const MORE_SHAPES = Object.entries({
  "Moot": /moot_[0-9a-f]{64}/g,
  "anthropic": /\bsk-ant-[a-z]{3,5}\d\d-[\w-]{40,}/g,
  "openai": /\bsk-(?:proj|svcacct|admin)-[\w-]{40,}/g,
  "openrouter": /\bsk-or-v1-[0-9a-f]{48,}/g,
  "api": /\b(?:sk|xai|pplx|csk|nvapi|tvly|r8|hf)[-_][A-Za-z0-9]{32,}/g,
  "google": /\bAIza[\w-]{35}|\bGOCSPX-[\w-]{28}|\bya29\.[\w-]{40,}|\b1\/\/0[\w-]{40,}/g,
  "stripe": /\b[sr]k_live_[A-Za-z0-9]{16,}|\bwhsec_[A-Za-z0-9+/]{24,}/g,
  "azure": /[\w~.]{3}\dQ~[\w~.-]{31,34}/g,
  "digitalocean": /\bdo[opr]_v1_[0-9a-f]{64}/g,
  "twilio": /\bSK[0-9a-f]{32}\b/g,
  "mail service": /\bkey-[0-9a-f]{32}\b|\bxkeysib-[0-9a-f]{64}-\w{16}|\b[0-9a-f]{32}-us\d\d?\b/g,
  "package registry": /\bpypi-AgE[\w-]{50,}|\brubygems_[0-9a-f]{48}/g,
  "service":
    /\b(?:PMAK-|pul-|sntry[su]_|sbp_|sb_secret_|pscale_\w{2,5}_|dp\.[ps]t\.|ATATT3)[\w.-]{30,}/g,
  "hosting": /\b(?:glrt-|gldt-|dckr_pat_|nfp_)[\w-]{20,}|\b\w{14}\.atlasv1\.[\w-]{60,}/g,
  "platform": /\b(?:lsv2_(?:pt|sk)_|pcsk_|sq0(?:csp|atp)-)[\w-]{22,}/g,
  "github": /gh[pousr]_[A-Za-z0-9]{36}/g,
  "discord": /\b[MNO][\w-]{23,25}\.[\w-]{6}\.[\w-]{38}$/gm,
  "age": /\bAGE-SECRET-KEY-1[A-Z0-9]{58}/g,
  "telegram": /^AA[\w-]{33}$/gm,
  "jwt": /(?<![\w-])eyJ[\w-]{10,}\.eyJ[\w-]{10,}\.[\w-]{20,}/g,
  "webhook": /(?<=hooks\.slack\.com\/services\/|discord(?:app)?\.com\/api\/webhooks\/)[\w/-]{40,}/g,
});

const UNLIKE_A_NAME = /\d[A-Za-z]|[a-z][A-Z]{2}|[A-Z\d]{20}|\d{10}/;
const SPECIMEN = /EXAMPLE|x{8}|X{8}|0{12}/;
/** No key is longer. Embedded images are, and some rules are slow on them. */
const LONGEST = 8000;

let reported: SecretSpan[] = [];

// The rules are run without secretlint's core, which is asynchronous and keeps a profile of each run.
const scanners = rules.map((rule) => ({ rule, name: rule.meta.id.replace(/.*-rule-/, "") }))
  .filter(({ name }) => !LEFT_OUT.includes(name)).map(({ rule, name }) => {
    const context = {
      createTranslator: () => () => "",
      report: ({ range: [start, end] }: { range: number[] }) =>
        reported.push({ start, end, kind: `${name} key` }),
    };
    return rule.create(context as never, { enableIDScanRule: true });
  });

function keysAmong(words: string): SecretSpan[] {
  reported = [];
  for (const scanner of scanners) scanner.file?.({ content: words } as never);
  for (const [name, shape] of MORE_SHAPES) {
    for (const { index, 0: key } of words.matchAll(shape)) {
      reported.push({ start: index, end: index + key.length, kind: `${name} key` });
    }
  }
  // The rule for AWS's ids also reports account numbers, which are no secret.
  return reported.filter(({ start, end }) => {
    const key = words.slice(start, end);
    return key.length >= 20 && !SPECIMEN.test(key) && !/^[\d-]+$/.test(key);
  });
}

export function vendorKeys(all: Word[]): SecretSpan[] {
  const words = all.filter(({ text }) => text.length <= LONGEST && UNLIKE_A_NAME.test(text));
  if (!words.length) return [];
  const keys = keysAmong(words.map(({ text }) => text).join("\n"));
  let at = 0;
  /** Where `words[at]` starts among the joined words. */
  let offset = 0;
  return keys.sort((a, b) => a.start - b.start).map(({ start, end, kind }) => {
    while (offset + words[at].text.length < start) offset += words[at++].text.length + 1;
    const word = words[at];
    const length = Math.min(end - offset, word.text.length);
    return { start: word.start + start - offset, end: word.start + length, kind };
  });
}
