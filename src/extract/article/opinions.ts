import { Readability } from '@mozilla/readability';
import Defuddle, { type DefuddleResponse } from 'defuddle';

const INDEX = 'data-stillpage-index';
const WRITTEN_INDEX = new RegExp(` ${INDEX}="(\\d+)"`, 'g');

/** What two libraries take for the article. With each element, a set has all its ancestors. */
export interface Opinions {
  /** Has the title, author and date too. */
  defuddle: DefuddleResponse;
  /** Chosen by class names and ids. Good at leaving out clutter, and at manuals. */
  byDefuddle: Set<Element>;
  /** Chosen by where the sentences are. */
  byReadability: Set<Element>;
}

/** Both libraries only choose elements: their own rewriting adds spaces, drops joiners and loses links' targets. */
export function opinionsOn(document: Document, url: string): Opinions {
  const elements = [document.body, ...document.body.querySelectorAll('*')];
  elements.forEach((element, index) => element.setAttribute(INDEX, String(index)));
  const defuddle = new Defuddle(document, { url, useAsync: false, standardize: false }).parse();
  const readability = new Readability(document.cloneNode(true) as Document).parse();
  for (const element of elements) element.removeAttribute(INDEX);

  const chosenIn = (markup: string): Set<Element> => {
    const kept = new Set<Element>();
    for (const [, index] of markup.matchAll(WRITTEN_INDEX))
      for (let box = elements[Number(index)] ?? null; box && !kept.has(box); box = box.parentElement) kept.add(box);
    return kept;
  };
  return { defuddle, byDefuddle: chosenIn(defuddle.content), byReadability: chosenIn(readability?.content ?? '') };
}
