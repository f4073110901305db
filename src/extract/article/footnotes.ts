import { readableUrl } from '../resolve-url.ts';
import { textOf } from '../text.ts';
import { HEADINGS, isBefore } from './prose.ts';

export interface Footnote {
  /** The links in the text that lead to it, each with the `sup` around it. */
  refs: Element[];
  /** One element, or a `dt` and its `dd`. */
  parts: Element[];
  /** The links in it that lead back to its references. */
  backlinks: Element[];
}

/** Such as 1, [12], (a), * and [note 3]. */
const LABEL = /^[[(]?(\p{L}+\.? ?)?(\d{1,4}|\p{L}|[ivx]+|[*†‡§]+)[\])]?$/u;
const SAYS_FOOTNOTE = '[role=doc-noteref], [class*=footnote i], [data-footnote-ref], :has(sup), sup *';
const NOTE = 'li, p, aside, dt, dd, div, table';

/**
 * The footnotes under an element, in the order of their first references. They are known by their shape, which outlasts
 * any generator's class names: a short raised or bracketed link to a block further down.
 */
export function footnotesIn(root: Element): Footnote[] {
  const targets = new Map<string, Element>();
  for (const target of [...root.querySelectorAll('[id], a[name]')].reverse())
    targets.set(target.id || (target.getAttribute('name') ?? ''), target);
  const targetOf = (link: Element): Element | undefined => {
    const name = link.getAttribute('href')?.slice(1) ?? '';
    return targets.get(name) ?? targets.get(readableUrl(name));
  };

  const refsByNote = new Map<Element, Element[]>();
  for (const link of root.querySelectorAll('a[href^="#"]:not(pre *)')) {
    const target = isReference(link) ? targetOf(link) : undefined;
    const note = target && noteAround(target);
    if (!note || !isBefore(link, note) || note.querySelector(HEADINGS) || textOf(note) === '') continue;
    refsByNote.set(note, [...(refsByNote.get(note) ?? []), withItsSup(link)]);
  }
  return Array.from(refsByNote, ([note, refs]) => {
    const parts = note.matches('dt') && note.nextElementSibling ? [note, note.nextElementSibling] : [note];
    const leadsBack = (link: Element): boolean => {
      const target = targetOf(link);
      return refs.some((ref) => ref.contains(target ?? null) || ref.previousElementSibling === target);
    };
    const backlinks = parts.flatMap((part) => [...part.querySelectorAll('a[href^="#"]')]).filter(leadsBack);
    return { refs, parts, backlinks };
  });
}

function isReference(link: Element): boolean {
  const label = textOf(link);
  return LABEL.test(label) && (label.startsWith('[') || link.matches(SAYS_FOOTNOTE));
}

function noteAround(target: Element): Element | undefined {
  const block = target.closest(NOTE);
  if (!block || target.closest(`${HEADINGS}, figure`)) return undefined;
  // A target that is only the note's number stands in the note, or in a box of its own beside the note's text.
  return block !== target && LABEL.test(textOf(block)) ? (block.parentElement?.closest(NOTE) ?? undefined) : block;
}

function withItsSup(link: Element): Element {
  const sup = link.closest('sup');
  return sup && textOf(sup).replace(/[[\]()]/g, '') === textOf(link).replace(/[[\]()]/g, '') ? sup : link;
}
