import type { Appearance } from '../../model/archive/appearance.ts';
import { FAINTEST } from './visibility.ts';

const TRANSPARENT = 'rgba(0, 0, 0, 0)';
const INKED_CHARACTERS = 12;

// The page and the copy are measured by this same code. It takes elements of any window, so it uses no `instanceof`.

export function appearanceOf(element: Element, visibilityOf: (element: Element) => number): Appearance {
  if (visibilityOf(element) < FAINTEST) return { shown: false };
  const { left, top, width, height } = element.getBoundingClientRect();
  const style = getComputedStyle(element);
  const appearance: Appearance = { shown: true, box: [left, top, width, height], background: style.backgroundColor };
  const texts = ownTextsOf(element);
  if (texts.length > 0) appearance.text = { font: fontOf(style), colour: style.color, width: widthOf(texts) };
  if (style.backgroundImage !== 'none') appearance.layers = layersOf(style);
  if (appearance.background === TRANSPARENT) appearance.background = '';
  return appearance;
}

/** Measures the glyphs themselves, which tells a font that has lost some from one that has not. */
export function inkOf(element: Element, canvas: CanvasRenderingContext2D): number[] | undefined {
  const own = ownTextsOf(element)
    .map(({ data }) => data)
    .join('')
    .trim();
  const style = getComputedStyle(element, own ? undefined : '::before');
  const text = own || /^"(.+?)"/.exec(style.content)?.[1];
  if (!text) return undefined;
  canvas.font = `${style.fontStyle.split(' ')[0]} ${style.fontWeight} 100px ${style.fontFamily}`;
  const start = Array.from(text.replace(/\s+/g, ' ')).slice(0, INKED_CHARACTERS).join('');
  const { width, actualBoundingBoxAscent, actualBoundingBoxDescent } = canvas.measureText(start);
  return [width, actualBoundingBoxAscent, actualBoundingBoxDescent].map(Math.round);
}

/** Without white space, which a copy may write otherwise. */
export function ownTextOf(element: Element): string {
  return ownTextsOf(element)
    .map(({ data }) => data.replace(/\s+/g, ''))
    .join('');
}

/** The address of the first picture in an element's background. */
export function backgroundOf(element: Element): string | undefined {
  return addressIn(getComputedStyle(element).backgroundImage);
}

export function addressIn(value: string): string | undefined {
  const start = value.indexOf('url("');
  return start < 0 ? undefined : value.slice(start + 5, value.indexOf('")', start)).replace(/\\(["\\])/g, '$1');
}

/** Nothing where all are blank. Otherwise the blank ones too, since a copy joins the pieces that a script made. */
function ownTextsOf(element: Element): Text[] {
  const texts: Text[] = [];
  // A browser lays that out only once something asks about it.
  if (element.localName === 'details' && !element.hasAttribute('open')) return texts;
  for (
    let node = Reflect.get(Node.prototype, 'firstChild', element);
    node;
    node = Reflect.get(Node.prototype, 'nextSibling', node)
  )
    if (node.nodeType === Node.TEXT_NODE) texts.push(node as Text);
  return texts.some(({ data }) => /\S/.test(data)) ? texts : [];
}

/** A list that says the same for every layer may be written once. */
function layersOf({ backgroundSize, backgroundPosition, backgroundRepeat }: CSSStyleDeclaration): string {
  return [backgroundSize, backgroundPosition, backgroundRepeat].map((list) => [...new Set(list.split(', '))]).join(' ');
}

function fontOf({ fontStyle, fontWeight, fontSize, fontFamily }: CSSStyleDeclaration): string {
  return `${fontStyle} ${fontWeight} ${Math.round(parseFloat(fontSize))}px ${fontFamily}`;
}

function widthOf(texts: Text[]): number {
  let width = 0;
  for (const text of texts) {
    const range = text.ownerDocument.createRange();
    range.selectNodeContents(text);
    for (const line of range.getClientRects()) width += line.width;
  }
  return width;
}
