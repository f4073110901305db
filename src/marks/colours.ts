import { type Colour, COLOURS } from '../model/marks/marks.ts';

/** Each is shown with `INK` on it, so that a highlight reads the same on a light and on a dark page. */
export const TINTS: Record<Colour, string> = { yellow: '#ffe27a', green: '#b5ecb0', blue: '#b3dcff', pink: '#ffc4dc' };
export const INK = '#1f2426';

/** The name under which a document paints the ranges of a colour, or those that are about to be highlighted. */
export const paintName = (paint: Colour | 'chosen'): string => `stillpage-${paint}`;

export const PAINT_CSS = [
  ...COLOURS.map((colour) => `::highlight(${paintName(colour)}) { background-color: ${TINTS[colour]}; color: ${INK} }`),
  `::highlight(${paintName('chosen')}) { background-color: #14625c; color: #fff }`,
].join('\n');
