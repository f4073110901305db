import type { Draft } from '../draft.ts';
import { type CssItem, forEachRule, mapSelectors } from './parse-sheet.ts';
import { compoundsOf, parseSelectors, type SelectorPart, type Selector, writeSelectors } from './selector.ts';
import { editSheets } from './sheet-owners.ts';

/** The attribute that holds an element's flags, which rewritten selectors ask for. */
export const FLAGS = 'data-sp';

/** A simple selector in one of a draft's rules. */
export interface Subject {
  part: SelectorPart;
  /** The classes and ids in its compound, which narrow down where it matters. */
  beside: SelectorPart[];
  /** Whether it is in a place that takes no `:has()`. */
  confined: boolean;
}

/** The selectors of each style rule, by its prelude. */
export type Preludes = Map<string, Selector[]>;

const CONFINING = /^(has|host|host-context|slotted)$/;

export function preludesOf({ sheets }: Draft, isWanted: (prelude: string) => boolean = () => true): Preludes {
  const preludes: Preludes = new Map();
  const keyframes = new Set<CssItem>();
  for (const rules of sheets.values()) {
    forEachRule(rules, (rule) => {
      const { at, prelude, block } = rule;
      if (at?.endsWith('keyframes')) block?.forEach((frame) => keyframes.add(frame));
      if (at === undefined && !keyframes.has(rule) && !preludes.has(prelude) && isWanted(prelude))
        preludes.set(prelude, parseSelectors(prelude));
    });
  }
  return preludes;
}

export function subjectsIn(preludes: Preludes): Subject[] {
  const subjects: Subject[] = [];
  for (const selectors of preludes.values()) write(selectors, (subject) => void subjects.push(subject), false);
  return subjects;
}

/** Puts what `textFor` gives, if anything, in the place of each simple selector. */
export function rewriteSelectors(
  draft: Draft,
  preludes: Preludes,
  textFor: (subject: Subject) => string | undefined,
): void {
  const texts = new Map(Array.from(preludes, ([prelude, selectors]) => [prelude, write(selectors, textFor, false)]));
  editSheets(draft, (rules) => mapSelectors(rules, (prelude) => texts.get(prelude) ?? prelude));
}

/** A subject with what is beside it, as a selector. */
export function keyOf({ part, beside }: Subject): string {
  return part.text + beside.map(({ text }) => text).join('');
}

export function addFlag(element: Element, flag: string): void {
  element.setAttribute(FLAGS, [element.getAttribute(FLAGS), flag].filter(Boolean).join(' '));
}

function write(selectors: Selector[], textFor: (subject: Subject) => string | undefined, confined: boolean): string {
  const writeCompound = (parts: SelectorPart[]): string => {
    const names = parts.filter(({ kind }) => kind === 'class' || kind === 'id');
    // Nothing but a few pseudo-classes may follow a pseudo-element.
    let isOpen = !parts.some(({ kind }) => kind === 'other');
    const texts = parts.map((part) => {
      if (part.selectors)
        return `${part.text}${write(part.selectors, textFor, confined || CONFINING.test(part.name))})`;
      isOpen &&= part.kind !== 'pseudo-element';
      return (isOpen && textFor({ part, beside: names.filter((name) => name !== part), confined })) || part.text;
    });
    return texts.join('');
  };
  return writeSelectors(selectors, (selector) =>
    compoundsOf(selector)
      .map(({ parts, combinator }) => writeCompound(parts) + combinator)
      .join(''),
  );
}
