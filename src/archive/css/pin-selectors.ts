import { type Draft, rootsOf, select } from '../draft.ts';
import type { Pass } from '../pass.ts';
import { type ElementIndex, fewestFor, indexElements } from './element-index.ts';
import { type CssItem, forEachRule, isRule } from './parse-sheet.ts';
import { compoundsOf, parseSelectors, type Part, type Selector, writeSelectors } from './selector.ts';
import { placeSheets } from './sheet-owners.ts';

// A copy cannot keep the page's markup exactly: scripts go, addresses change, no element is defined any more. So each
// simple selector that could notice is tried before and after. Where its answer changed, the element is marked, and the
// selector is rewritten to believe the mark. Its specificity stays as it was.

const MARK = 'data-sp';
const STRUCTURAL = /^(empty|(first|last|only|nth|nth-last)-(child|of-type)|link|any-link)$/;
/** States that only the live page could tell. */
const STATES = /^(defined|state|modal|popover-open|indeterminate|target)$/;

/** A simple selector, and the classes and ids beside it that narrow down where it matters. */
interface Subject {
  part: Part;
  beside: Part[];
}

export function pinningSelectors(passes: Pass[]): Pass {
  return async (draft, context) => {
    const preludes = parsePreludes(draft);
    const subjects = new Map<string, Subject>();
    for (const selectors of preludes.values())
      rewrite(selectors, (subject) => (subjects.set(keyOf(subject), subject), subject.part.text));
    const before = matchAll(subjects, draft, 'page');

    for (const pass of passes) await pass(draft, context);
    placeSheets(draft);

    const pinned = pinChanges(subjects, before, matchAll(subjects, draft, 'copy'), draft);
    if (pinned.size === 0) return;
    const texts = new Map(
      Array.from(preludes, ([prelude, selectors]) => [
        prelude,
        rewrite(selectors, (subject) => pinned.get(keyOf(subject)) ?? subject.part.text),
      ]),
    );
    for (const [owner, rules] of draft.sheets) draft.sheets.set(owner, withPreludes(rules, texts));
  };
}

function parsePreludes({ sheets }: Draft): Map<string, Selector[]> {
  const preludes = new Map<string, Selector[]>();
  const keyframes = new Set<CssItem>();
  for (const rules of sheets.values()) {
    forEachRule(rules, (rule) => {
      if (rule.at?.endsWith('keyframes')) rule.block?.forEach((frame) => keyframes.add(frame));
      if (rule.at === undefined && !keyframes.has(rule) && !preludes.has(rule.prelude))
        preludes.set(rule.prelude, parseSelectors(rule.prelude));
    });
  }
  return preludes;
}

function withPreludes(items: CssItem[], texts: Map<string, string>): CssItem[] {
  return items.map((item) => {
    if (!isRule(item) || !item.block) return item;
    return {
      ...item,
      prelude: (item.at === undefined && texts.get(item.prelude)) || item.prelude,
      block: withPreludes(item.block, texts),
    };
  });
}

/** Writes selectors out, with what `write` gives for each simple selector whose answer could change. */
function rewrite(selectors: Selector[], write: (subject: Subject) => string): string {
  const rewriteCompound = (parts: Part[]): string => {
    const beside = parts.filter(({ kind }) => kind === 'class' || kind === 'id');
    // Nothing but a few pseudo-classes may follow a pseudo-element.
    let open = !parts.some(({ kind }) => kind === 'other');
    const texts = parts.map((part) => {
      if (part.selectors) return `${part.text}${rewrite(part.selectors, write)})`;
      open &&= part.kind !== 'pseudo-element';
      return open && canChange(part) ? write({ part, beside }) : part.text;
    });
    return texts.join('');
  };
  return writeSelectors(selectors, (selector) =>
    compoundsOf(selector)
      .map(({ parts, combinator }) => rewriteCompound(parts) + combinator)
      .join(''),
  );
}

function canChange({ kind, name }: Part): boolean {
  return (
    kind === 'type' || kind === 'attribute' || (kind === 'pseudo-class' && (STRUCTURAL.test(name) || STATES.test(name)))
  );
}

function keyOf({ part, beside }: Subject): string {
  return part.text + beside.map(({ text }) => text).join('');
}

function matchAll(
  subjects: Map<string, Subject>,
  draft: Draft,
  where: 'page' | 'copy',
): Map<string, readonly Element[]> {
  const all = select(draft, '*');
  const index = indexElements(all);
  const matching = (subject: Subject): readonly Element[] => {
    const { part, beside } = subject;
    if (part.kind !== 'pseudo-class' || !STATES.test(part.name)) return matchingMarkup(subject, index, draft);
    const has = (element: Element, state: string): boolean => draft.live.get(element)?.states?.includes(state) ?? false;
    const isDefined = (element: Element): boolean =>
      where === 'page' ? !has(element, ':not(:defined)') : element.matches(':defined');
    return (fewestFor(beside, index) ?? all).filter(
      (element) =>
        (part.name === 'defined' ? isDefined(element) : where === 'page' && has(element, part.text)) &&
        element.matches(keyOf({ part: ANY, beside })),
    );
  };
  return new Map(Array.from(subjects, ([key, subject]) => [key, attempt(() => matching(subject))]));
}

const ANY: Part = { kind: 'universal', text: '*', name: '' };

function matchingMarkup(subject: Subject, index: ElementIndex, draft: Draft): readonly Element[] {
  const { part, beside } = subject;
  const selector = keyOf(subject);
  const candidates = fewestFor([part, ...beside], index);
  if (!candidates) return rootsOf(draft).flatMap((root) => Array.from(root.querySelectorAll(selector)));
  return part.kind === 'type' && beside.length === 0
    ? candidates
    : candidates.filter((element) => element.matches(selector));
}

function attempt(match: () => readonly Element[]): readonly Element[] {
  try {
    return match();
  } catch {
    return [];
  }
}

/** Marks the elements whose answers changed, and gives the new text of each selector concerned. */
function pinChanges(
  subjects: Map<string, Subject>,
  before: Map<string, readonly Element[]>,
  after: Map<string, readonly Element[]>,
  draft: Draft,
): Map<string, string> {
  const successorOf = (element: Element): Element => {
    const successor = draft.successors.get(element);
    return successor ? successorOf(successor) : element;
  };
  const matters = (element: Element): boolean => element.isConnected && !draft.document.head.contains(element);
  const marks = new Map<Element, string[]>();
  const pinned = new Map<string, string>();
  for (const [key, { part }] of subjects) {
    const [then = [], now = []] = [before.get(key), after.get(key)];
    if (then.length === now.length && then.every((element, index) => element === now[index])) continue;
    const [meant, got] = [new Set(then.map(successorOf)), new Set(now)];
    const lost = [...meant.difference(got)].filter(matters);
    const gained = [...got.difference(meant)].filter(
      (element) => matters(element) && !element.matches('style, template'),
    );
    if (lost.length + gained.length === 0) continue;
    const name = pinned.size.toString(36);
    for (const element of lost) marks.set(element, [...(marks.get(element) ?? []), `y${name}`]);
    for (const element of gained) marks.set(element, [...(marks.get(element) ?? []), `n${name}`]);
    const unlessGained = gained.length > 0 ? `${part.text}:where(:not([${MARK}~=n${name}]))` : part.text;
    pinned.set(
      key,
      lost.length > 0 ? `:is(${unlessGained},:where([${MARK}~=y${name}]${whileOpen(part)}))` : unlessGained,
    );
  }
  for (const [element, names] of marks) element.setAttribute(MARK, names.join(' '));
  return pinned;
}

/** A dialog stops being modal when the reader closes it. */
function whileOpen({ name }: Part): string {
  return name === 'modal' ? '[open]' : '';
}
