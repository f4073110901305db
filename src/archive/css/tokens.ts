import type * as cssTree from '@eslint/css-tree';
import * as tokenizer from '@eslint/css-tree/tokenizer';
import * as utilities from '@eslint/css-tree/utils';

type TokenName =
  | 'Ident'
  | 'Function'
  | 'AtKeyword'
  | 'Hash'
  | 'String'
  | 'BadString'
  | 'Url'
  | 'BadUrl'
  | 'Delim'
  | 'WhiteSpace'
  | 'Comment'
  | 'CDO'
  | 'CDC'
  | 'Colon'
  | 'Semicolon'
  | 'Comma'
  | `${'Left' | 'Right'}${'Parenthesis' | 'SquareBracket' | 'CurlyBracket'}`;

// These entries leave the parser and its data out of the bundle, but ship no types.
export const { tokenize, tokenTypes } = tokenizer as Pick<typeof cssTree, 'tokenize' | 'tokenTypes'>;
export const { ident, string, url } = utilities as Pick<typeof cssTree, 'ident' | 'string' | 'url'>;
export const Token = tokenTypes as Record<TokenName, number>;

/** What ends each kind of bracket. Any other closing token inside it is just a token. */
export const CLOSERS: Record<number, number> = {
  [Token.Function]: Token.RightParenthesis,
  [Token.LeftParenthesis]: Token.RightParenthesis,
  [Token.LeftSquareBracket]: Token.RightSquareBracket,
  [Token.LeftCurlyBracket]: Token.RightCurlyBracket,
};

export interface CssToken {
  type: number;
  text: string;
}

const ESCAPE_OR_NULL = /\\(?:[\da-f]{1,6}(?:\r\n|[ \t\n\r\f])?|[^\0])|\0/gi;

/** The same CSS, in which the tokenizer finds what a browser does. It misses an escaped `url(`, and a null in a name. */
export function normalised(text: string): string {
  return text.replace(ESCAPE_OR_NULL, (found) => {
    if (found === '\0') return '\uFFFD';
    const character = ident.decode(found);
    return /^[url]$/i.test(character) ? character : found;
  });
}

export function tokensOf(written: string): CssToken[] {
  const text = normalised(written);
  const tokens: CssToken[] = [];
  tokenize(text, (type, start, end) => void tokens.push({ type, text: text.slice(start, end) }));
  return tokens;
}

export function textOf(tokens: CssToken[]): string {
  return tokens.map(({ text }) => text).join('');
}

export function isBlank({ type }: CssToken): boolean {
  return type === Token.WhiteSpace || type === Token.Comment;
}

/** A function token's name in lower case; empty for any other token. */
export function functionName({ type, text }: CssToken): string {
  return type === Token.Function ? ident.decode(text.slice(0, -1)).toLowerCase() : '';
}

/** 1 for a token that opens a bracket of any kind, -1 for one that closes it, else 0. */
export function nesting(type: number): number {
  if (type === Token.Function || type === Token.LeftParenthesis || type === Token.LeftSquareBracket) return 1;
  if (type === Token.RightParenthesis || type === Token.RightSquareBracket) return -1;
  if (type === Token.LeftCurlyBracket) return 1;
  return type === Token.RightCurlyBracket ? -1 : 0;
}

/** The index of the token that closes the bracket opened at `start`; past the end where none does. */
export function closerOf(tokens: CssToken[], start: number): number {
  const open: number[] = [];
  for (let index = start; index < tokens.length; index++) {
    const { type } = tokens[index] as CssToken;
    if (type === open.at(-1)) open.pop();
    else if (CLOSERS[type]) open.push(CLOSERS[type]);
    if (open.length === 0) return index;
  }
  return tokens.length;
}

/** Splits at the commas that no bracket holds. */
export function splitAtCommas(tokens: CssToken[]): CssToken[][] {
  const parts: CssToken[][] = [];
  let start = 0;
  for (let index = 0; index < tokens.length; index = closerOf(tokens, index) + 1) {
    if (tokens[index]?.type !== Token.Comma) continue;
    parts.push(tokens.slice(start, index));
    start = index + 1;
  }
  return [...parts, tokens.slice(start)];
}
