/**
 * No browser tells which elements a page's IntersectionObservers watch. So this reads the scripts: code that makes an
 * observer and adds content names its elements close by.
 */
import { orNothing } from '../../src/model/or-nothing.ts';
import { within } from '../walk/waits.ts';

const OBSERVER = /IntersectionObserver\s*\(/g;
/** In characters before and after the making of an observer. */
const NEARBY = { before: 400, after: 800 };
const ADDS_CONTENT =
  /\.(append(Child)?|prepend|insertAdjacent\w+|insertBefore|before|after|replace(With|Children))\(|\.(innerHTML|outerHTML|textContent|innerText)\s*\+?=[^=]/;
const NAMED_ELEMENT =
  /(?:querySelector(?:All)?|\$)\(\s*(["'`])(?<selector>.+?)\1|getElementById\(\s*["'`](?<id>[^"'`]+)|\.observe\(\s*(?<global>\w{2,})\s*\)/g;
const MOST_SCRIPTS = 30;
const READING_MS = 1000;

const selectorsByScript = new WeakMap<HTMLScriptElement, string[]>();

/** Reads the page's own scripts, each once. It takes them from the cache and never from the network. */
export async function readScripts(): Promise<void> {
  const unread = [...document.scripts].filter((script) => !selectorsByScript.has(script));
  const external = unread.filter(({ src }) => URL.parse(src)?.origin === location.origin).slice(-MOST_SCRIPTS);
  for (const script of unread) selectorsByScript.set(script, selectorsIn(script.text));
  const read = async (script: HTMLScriptElement): Promise<void> => {
    const response = await fetch(script.src, { cache: 'only-if-cached', mode: 'same-origin' });
    selectorsByScript.set(script, selectorsIn(await response.text()));
  };
  await within(READING_MS, Promise.allSettled(external.map(read)));
}

/** For each selector that such code names, the elements that it matches now. */
export function awaitedElements(): Element[][] {
  const selectors = new Set([...document.scripts].flatMap((script) => selectorsByScript.get(script) ?? []));
  return Array.from(selectors, (selector) => [...(orNothing(() => document.querySelectorAll(selector)) ?? [])]);
}

function selectorsIn(code: string): string[] {
  return Array.from(code.matchAll(OBSERVER), ({ index }) =>
    code.slice(Math.max(index - NEARBY.before, 0), index + NEARBY.after),
  )
    .filter((nearby) => ADDS_CONTENT.test(nearby))
    .flatMap((nearby) => [...nearby.matchAll(NAMED_ELEMENT)])
    .map(({ groups: { selector, id, global } = {} }) => selector ?? `#${CSS.escape(id ?? global ?? '')}`);
}
