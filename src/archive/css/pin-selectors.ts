import { orNothing } from '../../model/or-nothing.ts';
import { type Draft, select } from '../draft.ts';
import { defused } from '../html/escape.ts';
import type { Pass } from '../pass.ts';
import { fewestFor, indexElements } from './element-index.ts';
import { addFlag, keyOf, FLAGS, preludesOf, rewriteSelectors, type Subject, subjectsIn } from './rewrite-selectors.ts';
import type { SelectorPart } from './selector.ts';
import { placeSheets } from './sheet-owners.ts';

// A copy cannot keep the page's markup exactly: scripts go, addresses change, no element is defined any more. So each
// simple selector that could notice is tried before and after. Where its answer changed, the element is flagged, and the
// selector is rewritten to test for the flag. Its specificity stays as it was.

const STRUCTURAL = /^(empty|(first|last|only|nth|nth-last)-(child|of-type)|link|any-link|disabled|enabled)$/;
/** States that only the live page could tell. */
const STATES = /^(defined|state|modal|popover-open|indeterminate|target)$/;

type Matches = Map<string, readonly Element[]>;

export function pinningSelectors(passes: Pass[]): Pass {
  return async (draft, context) => {
    const preludes = preludesOf(draft);
    const subjects = new Map(
      subjectsIn(preludes)
        .filter(canChange)
        .map((subject) => [keyOf(subject), subject]),
    );
    const before = matchAll(subjects, draft, 'page');
    for (const pass of passes) await pass(draft, context);
    placeSheets(draft);
    const pinned = pinChanges(subjects, before, matchAll(subjects, draft, 'copy'), draft);
    if (pinned.size > 0) rewriteSelectors(draft, preludes, (subject) => pinned.get(keyOf(subject)));
  };
}

function canChange({ part: { kind, name } }: Subject): boolean {
  if (kind === 'class' || kind === 'id') return defused(name) !== name;
  return (
    kind === 'type' || kind === 'attribute' || (kind === 'pseudo-class' && (STRUCTURAL.test(name) || STATES.test(name)))
  );
}

function matchAll(subjects: Map<string, Subject>, draft: Draft, where: 'page' | 'copy'): Matches {
  const all = select(draft, '*');
  const index = indexElements(all);
  const had = (element: Element, state: string): boolean => draft.live.get(element)?.states?.includes(state) ?? false;
  const isInState = (element: Element, { name, text }: SelectorPart): boolean => {
    if (name === 'defined') return where === 'page' ? !had(element, ':not(:defined)') : element.matches(text);
    return where === 'page' && had(element, text);
  };

  function matching(selector: string, { part, beside }: Subject): readonly Element[] {
    const candidates = fewestFor([part, ...beside], index);
    if (part.kind === 'pseudo-class' && STATES.test(part.name)) {
      return (candidates ?? all).filter(
        (element) => isInState(element, part) && element.matches(`*${selector.slice(part.text.length)}`),
      );
    }
    if (!candidates) return select(draft, selector);
    return part.kind === 'type' && beside.length === 0
      ? candidates
      : candidates.filter((element) => element.matches(selector));
  }

  const matches: Matches = new Map();
  for (const [selector, subject] of subjects) {
    // It may be in another browser's syntax.
    const found = orNothing(() => matching(selector, subject));
    if (found) matches.set(selector, found);
  }
  return matches;
}

/** Flags the elements whose answers changed, and gives the new text of each selector concerned. */
function pinChanges(
  subjects: Map<string, Subject>,
  before: Matches,
  after: Matches,
  draft: Draft,
): Map<string, string> {
  const replacements = Map.groupBy(draft.originals.keys(), (made) => draft.originals.get(made));
  const matters = (element: Element): boolean => element.isConnected && !draft.document.head.contains(element);
  const pinned = new Map<string, string>();
  for (const [key, { part }] of subjects) {
    const [then = [], now = []] = [before.get(key), after.get(key)];
    if (
      then.length === now.length &&
      then.every((element, index) => element === now[index] && !replacements.has(element))
    )
      continue;
    const [meant, got] = [
      new Set(then.flatMap((element) => [element, ...(replacements.get(element) ?? [])])),
      new Set(now),
    ];
    const lost = [...meant.difference(got)].filter(matters);
    const gained = [...got.difference(meant)].filter(
      (element) => matters(element) && !element.matches('style, template'),
    );
    if (lost.length + gained.length === 0) continue;
    const [yes, no] = ['y', 'n'].map((answer) => answer + pinned.size.toString(36)) as [string, string];
    for (const element of lost) addFlag(element, yes);
    for (const element of gained) addFlag(element, no);
    const unlessGained = gained.length > 0 ? `${part.text}:where(:not([${FLAGS}~=${no}]))` : part.text;
    // A dialog stops being modal when the reader closes it.
    const flagged = `[${FLAGS}~=${yes}]${part.name === 'modal' ? '[open]' : ''}`;
    // The value that the selector asks for may be one that the copy must not hold.
    if (part.kind === 'attribute' && now.length === 0) pinned.set(key, flagged);
    else pinned.set(key, lost.length > 0 ? `:is(${unlessGained},:where(${flagged}))` : unlessGained);
  }
  return pinned;
}
