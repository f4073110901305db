import { type Draft, select } from '../draft.ts';
import { forEachDeclaration, isRule, parseSheet, type Place } from './parse-sheet.ts';

/** SVG attributes that take CSS values, with `var()` and `url()`. */
export const PAINT_ATTRIBUTES = [
  'fill',
  'stroke',
  'filter',
  'mask',
  'clip-path',
  'cursor',
  'marker-start',
  'marker-mid',
  'marker-end',
];

export function declarationsIn(styleAttribute: string): string[] {
  return parseSheet(styleAttribute, 'declarations').filter((item) => !isRule(item)) as string[];
}

/** Visits every declaration of a draft: in its sheets, its style attributes and its SVG attributes. */
export function forEachDeclarationOf(draft: Draft, visit: (declaration: string, place: Place) => void): void {
  const place = { base: draft.snapshot.baseUrl };
  for (const rules of draft.sheets.values()) forEachDeclaration(rules, place, visit);
  const styles = new Set(select(draft, '[style]').map((element) => element.getAttribute('style') ?? ''));
  for (const style of styles) for (const declaration of declarationsIn(style)) visit(declaration, place);
  for (const element of select(draft, 'svg, svg *, font[face]')) {
    for (const name of element.getAttributeNames()) {
      const value = name === 'style' || name === 'd' ? '' : (element.getAttribute(name) ?? '');
      if (name === 'face' || name === 'font-family') visit(`font-family:${value}`, place);
      else if (value.includes('var(')) visit(`${name}:${value}`, place);
    }
  }
}
