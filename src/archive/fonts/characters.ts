import { forEachDeclarationOf } from '../css/declarations-of.ts';
import { splitDeclaration } from '../css/parse-sheet.ts';
import { string, Token, tokensOf } from '../css/tokens.ts';
import { type Draft, rootsOf, select } from '../draft.ts';

/** What a browser writes by itself: list markers, quotes, hyphens, an ellipsis, and the spaces that line metrics come from. */
const BROWSER_MADE = ' \u00A00123456789.-‐…“”‘’"\'x';
const WRITES_TEXT =
  /^(content|quotes|list-style|text-overflow|text-emphasis|hyphenate-character|symbols|additive-symbols|prefix|suffix|--)/;
const MARKERS: [style: RegExp, characters: string][] = [
  [/alpha|latin/, 'abcdefghijklmnopqrstuvwxyz'],
  [/roman/, 'ivxlcdm'],
  [/greek/, 'αβγδεζηθικλμνξοπρστυφχψω'],
];

export interface Characters {
  /** All that the document's text nodes hold, shown or not. */
  text: string;
  /** What comes from CSS, attributes and the browser, whose font is not known. */
  generated: string;
  /** The same as whole words. */
  generatedWords: string[];
}

export function charactersOf(draft: Draft): Characters {
  const attributes = new Set(['placeholder', 'value', 'alt', 'label']);
  let generated = BROWSER_MADE;
  const addMarkers = (style: string): void =>
    MARKERS.forEach(([name, characters]) => name.test(style) && (generated += characters));
  forEachDeclarationOf(draft, (declaration) => {
    if (!WRITES_TEXT.test(declaration)) return;
    const [property, value] = splitDeclaration(declaration);
    if (!property.startsWith('--')) addMarkers(value);
    for (const name of value.match(/(?<=attr\(\s*)[\w-]+/g) ?? []) attributes.add(name);
    if (!/["']/.test(value) || /url\(|,\s*(sans-serif|serif|monospace)/.test(value)) return;
    for (const { type, text } of tokensOf(value)) if (type === Token.String) generated += ` ${string.decode(text)}`;
  });
  if (select(draft, 'ol[type]').length > 0) addMarkers('alpha');
  if (
    select(draft, 'input:is([type=submit], [type=reset], [type=file], [type*=date], [type=time]), details, q').length >
    0
  )
    generated += '«»„';
  for (const name of attributes) {
    for (const element of select(draft, `[${name}]:not([type=hidden], li, option[value], img[alt])`))
      generated += ` ${element.getAttribute(name)}`;
  }
  return {
    text: distinct(rootsOf(draft).map(textUnder).join('')),
    generated: distinct(generated),
    generatedWords: [...new Set(generated.split(/\s+/))],
  };
}

function textUnder(root: Node): string {
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  let text = '';
  for (let node = walker.nextNode(); node; node = walker.nextNode()) {
    if (!/^(style|script|noscript)$/.test(node.parentElement?.localName ?? '')) text += node.nodeValue;
  }
  return text;
}

const distinct = (text: string): string => [...new Set(text)].join('');

/** With the forms that `text-transform`, small capitals and the shaper's normalisation may turn them into. */
export function withVariants(characters: string): string[] {
  const cased = characters + characters.toUpperCase() + characters.toLowerCase() + (/i/i.test(characters) ? 'İı' : '');
  return [...new Set(cased + cased.normalize('NFD') + cased.normalize('NFC'))];
}
