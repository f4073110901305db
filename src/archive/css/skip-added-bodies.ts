import { select } from '../draft.ts';
import type { Pass } from '../pass.ts';
import { type ElementIndex, fewestFor, indexElements } from './element-index.ts';
import { mapSelectors } from './parse-sheet.ts';
import { FLAGS } from './rewrite-selectors.ts';
import { compoundsOf, parseSelectors, type SelectorPart, type Selector, writeSelector } from './selector.ts';
import { editSheets } from './sheet-owners.ts';

/** The flag of a body around rows that a script put straight into their table. */
export const ADDED_BODY = 'rows';
const IS_ADDED = `[${FLAGS}~=${ADDED_BODY}]`;

/** Makes child combinators step over a table body that the page did not have. Specificity stays as it was. */
export const skipAddedBodies: Pass = (draft) => {
  const added = select(draft, `tbody${IS_ADDED}`);
  if (added.length === 0) return;
  const bodies = indexElements(added);
  const rows = indexElements(added.flatMap((body) => [...body.children]));
  const rewritten = (prelude: string): string =>
    prelude.includes('>')
      ? parseSelectors(prelude)
          .flatMap((selector) => waysToMatch(selector, bodies, rows))
          .join(',')
      : prelude;
  editSheets(draft, (rules) => mapSelectors(rules, rewritten));
};

/** The selector, blind to added bodies, and a variant for each of its steps that may lead from a table to a row. */
function waysToMatch(selector: Selector, bodies: ElementIndex, rows: ElementIndex): string[] {
  const compounds = compoundsOf(selector);
  const texts = compounds.map(
    ({ parts, combinator }) => (mayBeAmong(parts, bodies) ? withoutAdded(parts) : writeSelector(parts)) + combinator,
  );
  const variants = compounds.flatMap(({ parts }, place) =>
    compounds[place - 1]?.combinator === '>' && mayBeAmong(parts, rows)
      ? texts.toSpliced(place, 0, `:where(${IS_ADDED})>`).join('')
      : [],
  );
  return [texts.join(''), ...variants];
}

function mayBeAmong(parts: SelectorPart[], index: ElementIndex): boolean {
  const isPlain = parts.every(({ kind, name }) => kind !== 'other' && !name.startsWith('host'));
  return parts.length > 0 && isPlain && fewestFor(parts, index)?.length !== 0;
}

function withoutAdded(parts: SelectorPart[]): string {
  const end = parts.findIndex(({ kind }) => kind === 'pseudo-element');
  const [own, pseudo] = end < 0 ? [parts, []] : [parts.slice(0, end), parts.slice(end)];
  return `${writeSelector(own)}:where(:not(${IS_ADDED}))${writeSelector(pseudo)}`;
}
