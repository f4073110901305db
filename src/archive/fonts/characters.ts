import { forEachDeclarationOf } from '../css/declarations-of.ts';
import { splitDeclaration } from '../css/parse-sheet.ts';
import { ident, string, Token, tokensOf } from '../css/tokens.ts';
import { type Draft, select, textOfDraft } from '../draft.ts';
import {
  LATIN_LETTERS,
  QUOTATION_MARKS,
  writtenByKeywords,
  writtenByMath,
  writtenByTransform,
} from './implied-characters.ts';

/** What a browser writes by itself: list markers, quotes, hyphens, an ellipsis, and the spaces that line metrics come from. */
const BROWSER_MADE = ' \u00A00123456789.-‐…“”‘’"\'x';
const WRITES_TEXT =
  /^(content|quotes|list-style|text-overflow|text-emphasis|hyphenate-character|-webkit-text-(security|emphasis)|--)/i;
const MAY_NAME_COUNTER = /^[a-z-]+$|counters?\(/;
/** The browser words these itself. */
const LABELLED_CONTROLS =
  'input:is([type=submit], [type=reset], [type=file], [type*=date], [type=time], [type=month], [type=week])';

export interface Characters {
  /** All that the document's text nodes hold, shown or not. */
  text: string;
  /** What comes from CSS, attributes and the browser, whose font is not known. */
  generated: string;
  /** The words among that, which may name icons. */
  generatedWords: string[];
}

export function charactersOf(draft: Draft): Characters {
  const text = distinct(textOfDraft(draft));
  const attributes = new Set(['placeholder', 'value', 'alt', 'label']);
  let written = '';
  let implied = BROWSER_MADE + impliedByElements(draft);
  forEachDeclarationOf(draft, (declaration, { rule }) => {
    if (declaration.startsWith('text-transform')) implied += writtenByTransform(declaration, text);
    const isCounterStyle = rule?.at === 'counter-style';
    if (!isCounterStyle && !WRITES_TEXT.test(declaration)) return;
    const [property, value] = splitDeclaration(declaration);
    if (property.startsWith('--') && /url\(|,\s*(sans-serif|serif|monospace)/.test(value)) return;
    if (!property.startsWith('--') || MAY_NAME_COUNTER.test(value)) implied += writtenByKeywords(value);
    for (const name of value.match(/(?<=attr\(\s*)[\w-]+/g) ?? []) attributes.add(name);
    // A counter style's symbols need no quotes.
    if (isCounterStyle) implied += ident.decode(value);
    if (!/["']/.test(value)) return;
    for (const token of tokensOf(value)) if (token.type === Token.String) written += ` ${string.decode(token.text)}`;
  });
  for (const name of attributes) {
    for (const element of select(draft, `[${name}]:not([type=hidden], li, option[value])`))
      if (!showsPicture(element, draft)) written += ` ${element.getAttribute(name)}`;
  }
  return {
    text,
    generated: distinct(`${implied} ${written}`),
    generatedWords: [...new Set(written.split(/\s+/))],
  };
}

function impliedByElements(draft: Draft): string {
  const has = (selector: string): boolean => select(draft, selector).length > 0;
  const formulas = select(draft, 'math').map((formula) => formula.textContent);
  return [
    has(`ol[type], li[type], ${LABELLED_CONTROLS}`) ? `${LATIN_LETTERS}/:` : '',
    has('q') ? QUOTATION_MARKS : '',
    formulas.length > 0 ? writtenByMath(formulas.join('')) : '',
  ].join('');
}

/** Only a broken image shows its alternative text. */
function showsPicture(element: Element, { live }: Draft): boolean {
  return element.localName === 'img' && live.get(element)?.image?.state !== 'broken';
}

const distinct = (text: string): string => [...new Set(text)].join('');

/** With the forms that `text-transform`, small capitals and the shaper's normalisation may turn them into. */
export function withVariants(characters: string): string[] {
  const cased = characters + characters.toUpperCase() + characters.toLowerCase() + (/i/i.test(characters) ? 'İı' : '');
  return [...new Set(cased + cased.normalize('NFD') + cased.normalize('NFC'))];
}
