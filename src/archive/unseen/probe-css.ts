import { type CssItem, type CssRule, isRule, splitDeclaration } from '../css/parse-sheet.ts';
import { mayHoldUrl } from '../css/replace-urls.ts';
import { parseSelectors, type Selector, type SelectorPart, writeSelectors } from '../css/selector.ts';
import { mayConceal, WRITTEN_TRANSFORM } from './concealment.ts';
import { oneOf } from '../one-of.ts';

/**
 * `rest` is the copy as it opens. In `screen` and `print`, all that a reader can do goes in favour of showing: every
 * rule for hovering, ticking or another width applies at once, but without its declarations that conceal.
 */
export type Situation = 'rest' | 'screen' | 'print';

/** Attributes that the probe's elements get, for what no markup says. */
export const PROBE_FLAGS = { states: 'sp-states', linked: 'sp-linked', opener: 'sp-opener' };
/** Set on an element that a reader can move or recolour. What that brings into view takes a layout to tell. */
export const CHANGES = { place: '--sp-moves', colour: '--sp-recolours' };

const PLACES = oneOf(`
  (max-|min-)?(height|width|block-size|inline-size) left right top bottom inset.* margin(-left|-top|-right)?
  transform translate position overflow.* grid-template.* flex-(wrap|direction) white-space .*line-clamp
  animation.*
`);
const COLOURS = /^(color|background(-color)?)$/;
/** A gradient or a pattern of the drawing itself. */
const OWN_PAINT = /^\s*(fill|stroke)\s*:\s*url\(["']?#[\w.:-]+["']?\)[\s\w#!]*$/i;
const GROUPS = /^(media|supports|layer|container|scope)$/;
const STATES = /^(defined|state|modal|popover-open)$/;
const BY_READER = /^(hover|active|focus.*|checked|open|popover-open|target|placeholder-shown|(user-)?(in)?valid)$/;
const BY_OPENER = /^(aria-expanded|aria-selected|collapsed)$/;
/** A quick test that spares most selectors from being parsed. */
const MAY_VARY =
  /:(hover|active|focus|checked|open|popover|target|placeholder|user-|(in)?valid|defined|state|modal)|\[\s*(open|aria-)|\.collapsed/i;

/** A sheet as it acts in a situation. It names no file. */
export function probeCss(items: CssItem[], situation: Situation, isConditional = false): string {
  let css = '';
  for (const item of items) {
    if (!isRule(item)) css += isConditional ? favourable(item) : forProbe(item);
    else if (item.at === undefined) css += styleRule(item, situation, isConditional);
    else if (!item.block) css += /^(layer|namespace)$/.test(item.at) ? item.source : '';
    else if (GROUPS.test(item.at)) css += groupRule(item, situation, isConditional);
  }
  return css;
}

/** A declaration that names no file. Without its picture, a background still tells that text is not on a plain colour. */
export function forProbe(declaration: string): string {
  const transform = /^\s*(?:-webkit-)?transform\s*:(.*)/is.exec(declaration)?.[1];
  if (transform && !mayHoldUrl(transform)) return `${declaration};${WRITTEN_TRANSFORM}:${transform};`;
  if (!mayHoldUrl(declaration) || OWN_PAINT.test(declaration)) return `${declaration};`;
  return /^\s*background/i.test(declaration) ? 'background-image:linear-gradient(red,red);' : '';
}

function favourable(declaration: string): string {
  const [property, value] = splitDeclaration(declaration);
  if (mayConceal(property, value.replace(/\s*!\s*important$/i, '').toLowerCase())) return '';
  if (PLACES.test(property)) return `${forProbe(declaration)}${CHANGES.place}:1;`;
  return forProbe(declaration) + (COLOURS.test(property) ? `${CHANGES.colour}:1;` : '');
}

function groupRule({ at, prelude, block = [], source }: CssRule, situation: Situation, isConditional: boolean): string {
  if (situation === 'rest' || (at !== 'media' && at !== 'container'))
    return `@${at} ${prelude}{${probeCss(block, situation, isConditional)}}`;
  // Paper shows what a whole sheet for `screen` hides only because the page then has no style at all.
  const medium = source === '' && /^screen\b/.test(prelude) ? 'screen' : situation;
  const holds = at === 'media' ? holdsIn(prelude, medium) : 'sometimes';
  return holds === 'never' ? '' : `@media all{${probeCss(block, situation, isConditional || holds === 'sometimes')}}`;
}

function holdsIn(queries: string, medium: string): 'always' | 'sometimes' | 'never' {
  const answers = queries
    .toLowerCase()
    .split(',')
    .map((query) => {
      const [, not, type = 'all'] = /^\s*(?:only\s+)?(not\s+)?([a-z]+(?!\S))?/.exec(query) ?? [];
      const isOfMedium = type === 'all' || type === medium;
      if (!query.includes('(')) return isOfMedium === !not ? 'always' : 'never';
      return isOfMedium || not ? 'sometimes' : 'never';
    });
  return (['always', 'sometimes'] as const).find((answer) => answers.includes(answer)) ?? 'never';
}

function styleRule({ prelude, block = [] }: CssRule, situation: Situation, isConditional: boolean): string {
  if (!MAY_VARY.test(prelude)) return `${prelude}{${probeCss(block, situation, isConditional)}}`;
  const groups = Map.groupBy(parseSelectors(prelude), (selector) => situation !== 'rest' && selector.some(varies));
  return Array.from(groups, ([isVaried, selectors]) => {
    const written = writeSelectors(selectors, (selector) => writeFor(selector, isVaried ? true : undefined));
    return `${written}{${probeCss(block, situation, isConditional || isVaried)}}`;
  }).join('');
}

function varies(part: SelectorPart): boolean {
  return whereItCanHold(part) !== undefined || (part.selectors ?? []).some((selector) => selector.some(varies));
}

/** A selector for the elements on which a reader can make a simple selector true or false. */
function whereItCanHold({ kind, name }: SelectorPart): string | undefined {
  if (kind === 'attribute' && name === 'open') return 'details,dialog';
  if ((kind === 'attribute' || kind === 'class') && BY_OPENER.test(name)) return `[${PROBE_FLAGS.opener}]`;
  if (kind !== 'pseudo-class' || !BY_READER.test(name)) return undefined;
  return name === 'target' ? `[${PROBE_FLAGS.linked}]` : '*';
}

/** `wanted` is the answer that the parts which a reader can change are to give. Their specificity stays. */
function writeFor(selector: Selector, wanted: boolean | undefined): string {
  const texts = selector.map((part) => {
    const { kind, name, text, selectors } = part;
    const inner = name === 'not' && wanted !== undefined ? !wanted : wanted;
    if (selectors) return `${text}${writeSelectors(selectors, (one) => writeFor(one, inner))})`;
    const where = wanted === undefined ? undefined : whereItCanHold(part);
    if (where) return wanted ? `:is(${text},:where(${where}))` : `${text}:not(:where(${where}))`;
    if (kind !== 'pseudo-class' || !STATES.test(name)) return text;
    const had = (state: string): string => `[${PROBE_FLAGS.states}~=${JSON.stringify(state)}]`;
    return name === 'defined' ? `:not(${had(':not(:defined)')})` : had(text);
  });
  return texts.join('');
}
