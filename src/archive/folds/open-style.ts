import type { Concealed, Concealment } from '../../model/archive/snapshot.ts';
import { drawnAround, drawnWithin } from '../drawn-parent.ts';
import type { Parts } from '../unseen/concealed-parts.ts';
import { isScaledAway, transformOf } from '../unseen/concealment.ts';
import type { StyleProbe } from '../unseen/style-probe.ts';
import { HIDDEN_STYLE, type Styles } from './folds.ts';

const INLINE = /^(span|a|b|i|em|strong|small|sup|sub|code|mark|q|cite|abbr|font|label|time|img|svg)$/;
const NATURAL_DISPLAY: Record<string, string> = {
  tr: 'table-row',
  td: 'table-cell',
  tbody: 'table-row-group',
  table: 'table',
  li: 'list-item',
};
const SHOWN = 'visibility:visible;opacity:1;content-visibility:visible;pointer-events:auto';
const UNCUT = 'height:auto;max-height:none;min-height:auto;overflow:visible;-webkit-line-clamp:none';
const UNMOVED = 'transform:none;translate:none';
/** By its whole size or more. Half of it only centres a box. */
const SLID_AWAY = /(^|[( ])-?[1-9]\d{2,}(%|px)/;
const SHORTEST_START = 20;
const CLEAR = 'rgba(0, 0, 0, 0)';
const READABLE = 'color:CanvasText;-webkit-text-fill-color:CanvasText;background:Canvas;text-indent:0;text-shadow:none';
const UNDOING: Partial<Record<Concealment, string>> = {
  shrunk: `${UNMOVED};scale:none;clip:auto;clip-path:none`,
  flat: UNCUT,
  cut: UNMOVED,
  'off-page': `${UNMOVED};margin-inline:0`,
  blurred: 'filter:none;-webkit-text-fill-color:CanvasText;text-shadow:none',
  inkless: READABLE,
  camouflaged: READABLE,
};

export function important(declarations: string): string {
  return declarations.replace(/;|$/g, '!important$&');
}

/** What undoes a concealment. A part that is not drawn is laid out as `alike` is, or as its tag usually is. */
export function openStyle(part: Element, { how }: Concealed, probe: StyleProbe, alike?: Element): string {
  const style = probe.styleOf(part);
  const natural = INLINE.test(part.localName) ? 'inline' : (NATURAL_DISPLAY[part.localName] ?? 'block');
  const isZero = (length: string): boolean => parseFloat(length) <= 1;
  const declarations = [
    style.display === 'none' && `display:${alike ? probe.styleOf(alike).display : natural}`,
    SHOWN,
    UNDOING[how],
    // Pages often conceal in several ways at once.
    (isZero(style.height) || isZero(style.maxHeight)) && UNCUT,
    (isZero(style.width) || isZero(style.maxWidth)) && 'width:auto;max-width:none',
    isZero(style.fontSize) && 'font-size:1rem',
    isScaledAway(style) && 'transform:none;scale:none',
    SLID_AWAY.test(`${transformOf(style)} ${style.translate}`) && UNMOVED,
    ...(['left', 'right', 'bottom'] as const).map(
      (side) => parseFloat(style[side]) <= -100 && `${side}:${style.position === 'fixed' ? 0 : 'auto'}`,
    ),
    /(^| )0(fr|px)$/.test(style.gridTemplateRows) && 'grid-template-rows:1fr',
    // The page's script would have dimmed the page behind a dialog.
    style.position === 'fixed' &&
      style.width === '100%' &&
      style.height === '100%' &&
      style.backgroundColor === CLEAR &&
      'background:#0008',
  ];
  return important(declarations.filter(Boolean).join(';'));
}

/** For a box that shows only the start of its text. */
export const UNCUT_STYLE = important(`${UNCUT};white-space:normal;mask:none`);

/** The styles that open a panel: its own, and those of the wrappers around and within it that its script would open too. */
export function stylesOpening(
  panel: Element,
  opener: Element,
  concealed: Parts,
  probe: StyleProbe,
  alike?: Element,
): Styles {
  const textOf = (element: Element): string => element.textContent.trim();
  const text = textOf(panel);
  const wraps = (other: Element): boolean => text !== '' && textOf(other) === text;
  const fadesInWithIt = (inner: Element): boolean => {
    const { transitionDuration, position } = probe.styleOf(inner);
    return concealed.get(inner)?.how === 'faded' && parseFloat(transitionDuration) > 0 && position !== 'absolute';
  };
  const isConcealed = (element: Element): boolean => concealed.has(element);
  const around = drawnAround(panel)
    .slice(1)
    .filter((outer) => isConcealed(outer) && !outer.contains(opener) && wraps(outer));
  const within = drawnWithin(panel)
    .slice(1)
    .filter((inner) => isConcealed(inner) && (wraps(inner) || fadesInWithIt(inner)));
  const styles: Styles = new Map();
  for (const part of [panel, ...around, ...within]) {
    const concealment = concealed.get(part);
    if (concealment) styles.set(part, openStyle(part, concealment, probe, part === panel ? alike : undefined));
  }
  if (styles.size === 0) return styles;
  const { firstElementChild: first, previousElementSibling: before } = panel;
  const slidesIn = first && !styles.has(first) && probe.styleOf(first).transitionProperty === 'transform';
  if (slidesIn && probe.styleOf(panel).position === 'fixed') styles.set(first, important(UNMOVED));
  // The whole text takes the place of its start.
  const start =
    before && !concealed.has(before) && !before.contains(opener) ? textOf(before).replace(/[\s.…]+$/, '') : '';
  if (before && start.length >= SHORTEST_START && text.startsWith(start)) styles.set(before, HIDDEN_STYLE);
  return styles;
}
