// A web page's main text, without its menus, banners and footers.
import { Readability } from "@mozilla/readability";
import { parseHTML } from "linkedom";
import { htmlFormat } from "./run_format.ts";
import { symbolFont } from "./symbols.ts";

/** Readability's time grows faster than a page's size, and much faster than its depth. */
const MOST = { characters: 3_000_000, elements: 30_000, depth: 60 };
const LEAST_CHARACTERS = 400;
const LEAST_SHARE = 0.85;
const NO_TEXT = /^(head|title|script|style|noscript|template|svg)$/;
const FRAME_ROLE = /^(navigation|banner|contentinfo|complementary|search|dialog)$/;
const FRAME_NAME = /(^|[\s_-])(cookies?|consent|sidebar|footer|advert|ads?|newsletter)([\s_-]|$)/i;
const ESSENTIAL = /^(table|pre|select|aside|dl)$/;
const NO_VALUE = /^(hidden|password|image|submit|reset|button|checkbox|radio)$/i;

interface Substance {
  characters: number;
  essentials: number;
  elements: number;
  depth: number;
}

function isFrame(element: Element, inArticle: boolean): boolean {
  const { localName, id, className } = element;
  if (localName === "nav" || FRAME_ROLE.test(element.getAttribute("role") ?? "")) return true;
  if (inArticle) return false;
  return /^(header|footer|aside)$/.test(localName) ||
    localName === "div" && FRAME_NAME.test(`${id} ${className}`) &&
      !element.querySelector("main, article, h1");
}

/** Readability drops some of these, or their font, and a little of one can be the point of the page. */
function isEssential(element: Element): boolean {
  const attribute = (name: string) => element.getAttribute(name) ?? undefined;
  const name = element.localName;
  if (name === "textarea") return !!element.textContent?.trim();
  if (name === "input") {
    return element.hasAttribute("checked") ||
      !!attribute("value") && !NO_VALUE.test(attribute("type") ?? "");
  }
  return ESSENTIAL.test(name) || !!symbolFont(htmlFormat(name, { style: attribute("style") }).font);
}

/** Measures what a page holds apart from its frame and its links. */
function substanceOf(root: Node): Substance {
  const found: Substance = { characters: 0, essentials: 0, elements: 0, depth: 0 };
  function visit(node: Node, depth: number, inArticle: boolean, counts: boolean): void {
    found.depth = Math.max(found.depth, depth);
    if (depth > MOST.depth) return;
    for (const child of node.childNodes) {
      if (child.nodeType === child.TEXT_NODE && counts) {
        found.characters += child.textContent?.replace(/\s+/g, "").length ?? 0;
      }
      if (child.nodeType !== child.ELEMENT_NODE) continue;
      const element = child as Element;
      const name = element.localName;
      const counted = counts && name !== "a" && !NO_TEXT.test(name) && !isFrame(element, inArticle);
      found.elements++;
      if (counted && isEssential(element)) found.essentials++;
      visit(element, depth + 1, inArticle || name === "main" || name === "article", counted);
    }
  }
  visit(root, 0, false, true);
  return found;
}

/** As HTML. Null where it would lose the page's substance, as in a thread, a form or an index. */
export function mainPart(html: string): string | null {
  if (html.length > MOST.characters || !/<html\b/i.test(html) || !/<body\b/i.test(html)) {
    return null;
  }
  const { document } = parseHTML(html);
  const whole = substanceOf(document);
  if (whole.depth > MOST.depth || whole.elements > MOST.elements) return null;
  const article = new Readability(document, { serializer: (node) => node as Element }).parse();
  if (!article?.content) return null;
  const main = substanceOf(article.content);
  const enough = Math.max(LEAST_CHARACTERS, whole.characters * LEAST_SHARE);
  if (main.characters < enough || main.essentials < whole.essentials) return null;
  const heading = document.createElement("h1");
  heading.textContent = article.title ?? "";
  return (article.title ? heading.outerHTML : "") + article.content.innerHTML;
}
