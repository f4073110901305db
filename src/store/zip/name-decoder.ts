/** Windows and older programs write a ZIP's names in their system's code page, and do not say which that is. */
import { analyse } from 'chardet';
import { orNothing } from '../../model/or-nothing.ts';

export type Decode = (name: Uint8Array) => string;

/** Bytes 128 to 255 of code page 850, which no browser knows. It has all the letters of 437, the format's default. */
const WESTERN =
  'ÇüéâäàåçêëèïîìÄÅÉæÆôöòûùÿÖÜø£Ø×ƒáíóúñÑªº¿®¬½¼¡«»░▒▓│┤ÁÂÀ©╣║╗╝¢¥┐' +
  '└┴┬├─┼ãÃ╚╔╩╦╠═╬¤ðÐÊËÈıÍÎÏ┘┌█▄¦Ì▀ÓßÔÒõÕµþÞÚÛÙýÝ¯´\u00AD±‗¾¶§÷¸°¨·¹³²■\u00A0';
const NOT_ASCII = /\P{ASCII}/gu;
/** Control characters, and what Windows' Western code page has in the places of DOS's commonest letters. */
const NOT_OF_A_NAME = /[\p{Cc}‚ƒ†‡ˆ‰]/u;
/** chardet gives no verdict on a few letters, so it gets them over and over. */
const SAMPLE_BYTES = 4096;

const strictly =
  (encoding: string): Decode =>
  (name) =>
    new TextDecoder(encoding, { fatal: true }).decode(name);
const inWestern: Decode = (name) =>
  Array.from(name, (byte) => WESTERN[byte - 128] ?? String.fromCharCode(byte)).join('');

export const inUtf8 = (name: Uint8Array): string | undefined => orNothing(() => strictly('utf-8')(name));

/** One encoding for all the names that are not UTF-8. A wrong guess only garbles them. */
export function legacyDecoder(names: Uint8Array[]): Decode {
  const readWith = (decode: Decode): string | undefined => orNothing(() => names.map(decode).join('/'));
  // chardet knows neither of these two code pages of DOS.
  if (looksWestern(readWith(inWestern) ?? '')) return inWestern;
  if (looksCyrillic(readWith(strictly('ibm866')) ?? '')) return strictly('ibm866');
  const words = names.flatMap((name) => [...name, 0x20]).slice(0, SAMPLE_BYTES);
  const sample = Uint8Array.from(
    { length: words.length * Math.ceil(SAMPLE_BYTES / words.length) },
    (_, at) => words[at % words.length] ?? 0,
  );
  const guesses = analyse(sample).filter(({ name }) => !name.startsWith('UTF'));
  const reads = (decode: Decode): boolean => !NOT_OF_A_NAME.test(readWith(decode) ?? '\0');
  return guesses.map(({ name }) => strictly(name)).find(reads) ?? inWestern;
}

/** Accented letters, and fewer of them than plain ones in their words. */
function looksWestern(text: string): boolean {
  const words = text
    .split(/[^A-Za-z\P{ASCII}]/u)
    .filter((word) => word.match(NOT_ASCII))
    .join('');
  const others = words.match(NOT_ASCII) ?? [];
  return others.length * 2 < words.length && others.every((letter) => /[\p{sc=Latin}«»°§¿¡©®£]/u.test(letter));
}

/** Whole words of Cyrillic letters, without a capital after a small one. */
function looksCyrillic(text: string): boolean {
  return !/[^\p{ASCII}\p{sc=Cyrillic}№°]|\p{sc=Cyrillic}[A-Za-z]|[а-я][А-Я]/u.test(text);
}
