const LONGHANDS = {
  background: ['position', 'size', 'repeat', 'attachment', 'origin', 'clip'],
  mask: ['position', 'size', 'repeat', 'origin', 'clip', 'composite', 'mode'],
};
const LATER_LAYER = /, (url|image-set|[\w-]*gradient)\(/;

export function hasLayeredShorthand(cssText: string): boolean {
  return /\b(background|mask): /.test(cssText) && LATER_LAYER.test(cssText);
}

/**
 * One `background-size` serves every layer, but the CSSOM writes it into the shorthand for the first layer alone. The
 * longhands are written after it, as they are.
 */
export function withLayersWhole(cssText: string, style: CSSStyleDeclaration): string {
  let text = cssText;
  for (const [shorthand, parts] of Object.entries(LONGHANDS)) {
    const priority = style.getPropertyPriority(shorthand) ? ' !important' : '';
    const written = (property: string): string => `${property}: ${style.getPropertyValue(property)}${priority};`;
    // A list that holds "initial" came from a shorthand, and is whole.
    const isOwnList = (property: string): boolean => !/^$|initial/.test(style.getPropertyValue(property));
    const longhands = parts.map((part) => `${shorthand}-${part}`).filter(isOwnList);
    text = text.replace(written(shorthand), (whole) => [whole, ...longhands.map(written)].join(' '));
  }
  return text;
}
