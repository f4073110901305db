import * as tokenizer from '@eslint/css-tree/tokenizer';
import type * as cssTree from '@eslint/css-tree';

// The tokenizer's own entry leaves the parser and its data out of the bundle, but ships no types.
const { tokenize, tokenTypes } = tokenizer as Pick<typeof cssTree, 'tokenize' | 'tokenTypes'>;

export const Token = tokenTypes;

export function forEachToken(text: string, onToken: (type: number, start: number, end: number) => void): void {
  tokenize(text, onToken);
}

/** 1 for a token that opens a bracket of any kind, -1 for one that closes it, else 0. */
export function nesting(type: number): number {
  if (type === Token.Function || type === Token.LeftParenthesis || type === Token.LeftSquareBracket) return 1;
  if (type === Token.RightParenthesis || type === Token.RightSquareBracket) return -1;
  if (type === Token.LeftCurlyBracket) return 1;
  return type === Token.RightCurlyBracket ? -1 : 0;
}
