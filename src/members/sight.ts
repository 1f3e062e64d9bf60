// Whether a model takes pictures: by its name, and by a provider's refusal.

const SIGHTED = /vision|omni|\b(vl|\d(\.\d)?v)\b|vl\d|llava|pixtral|ocr/;
const TEXT_ONLY = [
  /^(gpt-(oss|3\.5|4(-32k)?(-0\d{3})?$)|o[13]-mini|o1-preview)|codex-spark/,
  /^grok-(2|3|code)\b/,
  /^deepseek-(chat|reasoner|coder|r1|v[23])/,
  /^(meta-)?llama-?[23]|^codellama/,
  /^(qwq|qwen-?(2(\.5)?|3)([-:]|$))/,
  /^(gemma-?2|phi-?[34](\.5)?(-mini|:|$)|mixtral|codestral|mistral-(7b|nemo))/,
  /^(glm-4|kimi-k2([-:]|$)|minimax-m[12])/,
];

/** An unknown model is taken to see, as its refusal costs nothing and is remembered. */
export function isTextOnly(model: string): boolean {
  const name = model.toLowerCase().replace(/^.*[\\/]/s, "");
  return !SIGHTED.test(name) && TEXT_ONLY.some((pattern) => pattern.test(name));
}

const TOO_MANY = [
  /(?:at most|up to|maximum of|more than) (\d+) (?:image|media)/, // vLLM, Groq
  /images\b.{0,60}maximum (?:allowed )?(?:of |is |number of images \()(\d+)/, // Mistral
  /max(?:imum)? number of images\D{0,30}(\d+)/, // Azure
];

const NO_IMAGES = [
  /(not|n't) support\w*.{0,30}\b(image|vision|multi-?modal)/, // Ollama, LM Studio
  /(image(s|_url| inputs?)?|vision|multi-?modal( inputs?)?)\W+(is |are )?(not|only|un) ?(supported|enabled)/, // OpenAI, xAI, llama.cpp
  /no endpoints found that support image/, // OpenRouter
  /not a (multi-?modal|vision) model|text-only (model|server)/, // vLLM
  /unknown variant \W*image_url|missing data required for image input/, // DeepSeek, Ollama
  /content\W* must be a string/, // Groq
];

/** The most pictures that a refusal says the model takes, if that is what it is about. */
export function imageLimitIn(body: string): { maxImages: number } | undefined {
  const text = body.slice(0, 10_000).toLowerCase();
  const most = TOO_MANY.map((pattern) => text.match(pattern)?.[1]).find(Boolean);
  if (most) return { maxImages: Number(most) };
  return NO_IMAGES.some((pattern) => pattern.test(text)) ? { maxImages: 0 } : undefined;
}
