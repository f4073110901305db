import { addStyle } from '../draft.ts';
import { drawnAround } from '../drawn-parent.ts';
import type { StyleOf } from './style-of.ts';

const INHERITED = `
  color fill fill-opacity fill-rule stroke stroke-opacity stroke-width stroke-dasharray stroke-linecap
  font-size font-family font-weight text-anchor
`
  .trim()
  .split(/\s+/);

/** Each part of an inline drawing gets the colours and type that the page's CSS gave it. */
export function paint(part: SVGElement, styleOf: StyleOf): (() => void)[] {
  const style = styleOf(part);
  const declared = (name: string): string => `${name}:${style.getPropertyValue(name)}`;
  if (part.localName === 'stop') return [addLater(part, ['stop-color', 'stop-opacity'].map(declared))];
  // What a symbol inherits depends on where it is used.
  if (part.closest('defs, symbol')) return [];
  const around = part.ownerSVGElement && part.parentElement && styleOf(part.parentElement);
  const own = INHERITED.filter((name) => style.getPropertyValue(name) !== around?.getPropertyValue(name));
  // One of no opacity is waiting for an animation to fade it in.
  const names = /^[01]$/.test(style.opacity) ? own : [...own, 'opacity'];
  const declarations = [...names.map(declared), ...(part.ownerSVGElement ? [] : backdropOf(part, styleOf))];
  return declarations.length > 0 ? [addLater(part, declarations)] : [];
}

/** The colours were chosen for what is behind the drawing: white lines from a dark page would vanish on paper. */
function backdropOf(drawing: Element, styleOf: StyleOf): string[] {
  const colours = drawnAround(drawing).map((box) => styleOf(box).backgroundColor);
  const opaque = colours.find((colour) => !/^rgba|\//.test(colour));
  return opaque && opaque !== 'rgb(255, 255, 255)' ? [`background-color:${opaque}`] : [];
}

function addLater(part: Element, declarations: string[]): () => void {
  return () => addStyle(part, declarations.join(';'));
}
