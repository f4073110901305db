import { closerOf, functionName, isBlank, string, textOf, Token, tokensOf, url } from './tokens.ts';

export interface Import {
  address?: string;
  /** Empty for a layer with no name. */
  layer?: string;
  supports?: string;
  media: string;
}

/** The parts of an `@import` rule's prelude. */
export function parseImport(prelude: string): Import {
  const tokens = tokensOf(prelude);
  const parts: Import = { media: '' };
  for (let index = 0; index < tokens.length; index++) {
    const token = tokens[index];
    if (!token || isBlank(token)) continue;
    const end = closerOf(tokens, index);
    const inside = textOf(tokens.slice(index + 1, end)).trim();
    const name = functionName(token);
    if (token.type === Token.Url) parts.address = url.decode(token.text);
    else if (token.type === Token.String) parts.address = string.decode(token.text);
    else if (name === 'url') parts.address = string.decode(inside);
    else if (name === 'layer' || token.text.toLowerCase() === 'layer') parts.layer = inside;
    else if (name === 'supports') parts.supports = `(${inside})`;
    else return { ...parts, media: textOf(tokens.slice(index)) };
    index = end;
  }
  return parts;
}
