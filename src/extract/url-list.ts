import { parse } from 'tldts';
import type { TypedAddress } from '../model/save.ts';

export interface UrlList {
  urls: string[];
  /** Those whose `https` is a guess, since the list never gives them with a scheme. */
  guessed: Set<string>;
  duplicates: number;
  /** The lines that hold text but no address, numbered from 1. */
  skipped: { line: number; text: string }[];
}

const INVISIBLE = /\p{Default_Ignorable_Code_Point}/gu;
/** What ends an address wherever it stands: space, quotes, angle brackets and East Asian punctuation. */
const SEPARATOR = /[\s"<>`|“”„«»，。、；（）「」【】]+|\]\(|[,;](?=https?:\/\/|www\.)/i;
const SCHEME = /https?:\/\//i;
/** As in "Amazon.com: Some Book" and "Some Book - Amazon.com". */
const IN_A_TITLE = /^\p{Lu}|:$/u;
/** What sets an address apart from any sentence: quotes, a Markdown link, or the edges of a cell. */
const OPENING = /(["'<\t]|\]\(|\|\s*)$/;
const CLOSING = /^(["'>)\t]|\s+[|–—-]\s|[,;]*\s*$)/;
const BULLET = /^[^\p{L}(]*$/u;
/** Such as `/wiki/Apple_Inc`, unlike `/news/story.html`, after which a dot ends the line. */
const ENDS_IN_TITLE = /\/\/.*\/(?![^/]*\.[a-z]{2,5}$)[^/]*[A-Z_][^/]*$/;
const PAIRS: Record<string, string> = { ')': '(', ']': '[', '}': '{' };

/** The web addresses in a list as people type or paste it: with bullets, titles, Markdown, columns and no scheme. */
export function parseUrlList(text: string): UrlList {
  const lines = unescaped(text)
    .replace(INVISIBLE, '')
    .split(/\r\n?|\n/);
  const delimiter = columnDelimiter(lines);
  const urls = new Set<string>();
  const certain = new Set<string>();
  const skipped: UrlList['skipped'] = [];
  let found = 0;
  for (const [index, line] of lines.entries()) {
    const addresses = addressesIn(delimiter ? cellsOf(line, delimiter).join('\t') : line);
    if (addresses.length === 0 && /[\p{L}\p{N}]/u.test(line)) skipped.push({ line: index + 1, text: line.trim() });
    for (const { url, isSchemeGuessed } of addresses) {
      urls.add(url);
      if (!isSchemeGuessed) certain.add(url);
    }
    found += addresses.length;
  }
  const guessed = new Set([...urls].filter((url) => !certain.has(url)));
  return { urls: [...urls], guessed, duplicates: found - urls.size, skipped };
}

/** Undoes the escapes that an address gets in JSON and in HTML. */
function unescaped(text: string): string {
  return text.replace(/\\\/|\\u[\da-f]{4}/gi, (escape) => JSON.parse(`"${escape}"`) as string).replaceAll('&amp;', '&');
}

/**
 * An address may hold commas and semicolons, so they separate columns only in a table. That is a list under a header
 * with as many columns, or one in which every row has the delimiter before an address, a quote or a capital letter.
 */
function columnDelimiter(lines: string[]): string | undefined {
  const filled = lines.filter((line) => /[\p{L}\p{N}]/u.test(line));
  return [';', ','].find((delimiter) => {
    const isRow = (line: string): boolean => addressesIn(cellsOf(line, delimiter).join(' ')).length > 0;
    const rows = filled.filter(isRow);
    const [first = ''] = rows;
    const heading = filled[filled.indexOf(first) - 1] ?? '';
    const { length: columns } = cellsOf(heading, delimiter);
    const isHeaded = columns > 1 && !heading.includes(`${delimiter} `) && cellsOf(first, delimiter).length === columns;
    const boundary = new RegExp(`${delimiter}(https?://|[\\w.-]+\\.[a-z]+/|["\\p{Lu}])`, 'u');
    return isHeaded || (rows.length > 1 && rows.every((row) => boundary.test(row)));
  });
}

function cellsOf(row: string, delimiter: string): string[] {
  const cell = new RegExp(`((?:"[^"]*"|[^${delimiter}])*)${delimiter}`, 'g');
  return Array.from((row + delimiter).matchAll(cell), ([, text = '']) => text);
}

function addressesIn(line: string): TypedAddress[] {
  const words = line.split(SEPARATOR).filter((word) => /\p{L}|\d\D+\d/u.test(word));
  const standsAlone = !SCHEME.test(line) && words.every((word) => word.includes('.'));
  return words.flatMap((word) => {
    const bare = word.replace(/^[^\p{L}\p{N}]+/u, '');
    const start = word.search(SCHEME);
    const isFull = start >= 0 && !/^[\w-]+(\.[\w-]+)+\//.test(bare);
    const address = isFull
      ? trimmed(word.slice(start), line)
      : withScheme(withoutPunctuation(bare), standsAlone, !SCHEME.test(line) && !IN_A_TITLE.test(bare));
    const url = URL.parse(address ?? '');
    return url ? { url: url.href, isSchemeGuessed: !isFull && url.protocol === 'https:' } : [];
  });
}

/** Drops a closing dot or other punctuation, unless the address stands apart from any sentence that it could end. */
function trimmed(word: string, line: string): string {
  if (word === line.trim()) return word.replace(/[,;]+$/, '');
  const address = withoutPunctuation(word);
  const whole = address + (/^[.!?]+/.exec(word.slice(address.length))?.[0] ?? '');
  const [before = '', after = ''] = line.split(whole);
  const opens = OPENING.test(before) || (BULLET.test(before) && ENDS_IN_TITLE.test(address));
  return opens && CLOSING.test(after) ? whole : address;
}

/** Drops the punctuation of the sentence around an address, but not a bracket that the address opened. */
function withoutPunctuation(word: string): string {
  const last = word.at(-1) ?? '';
  const opener = PAIRS[last];
  const isPunctuation = opener ? word.split(opener).length < word.split(last).length : /[.,;:!?'’*…]/.test(last);
  return isPunctuation ? withoutPunctuation(word.slice(0, -1)) : word;
}

/** `mayBeBare` is false where a mere domain is more likely part of a title, as it is beside a full address. */
function withScheme(word: string, standsAlone: boolean, mayBeBare: boolean): string | undefined {
  const url = /^[^/@:]+(:\d+)?([/?#]|$)/.test(word) ? URL.parse(`https://${word}`) : null;
  if (!url) return undefined;
  if (/^(localhost([:/]|$)|\d+\.\d+\.\d+\.\d+)/.test(word)) return `http://${word}`;
  const { isIcann, domain } = parse(url.hostname);
  if (!domain || !/\.\p{L}{2}/u.test(word)) return undefined;
  // In a sentence, "notes.md" or "end.It" is no address, and alone "report.pdf" is none.
  const hasWwwOrPath = /^www\.|\//i.test(word);
  const isCommon = mayBeBare && /\.(com|org|net)$/.test(word);
  const isAddress = isIcann ? hasWwwOrPath || standsAlone || isCommon : hasWwwOrPath && standsAlone;
  return isAddress ? url.href : undefined;
}
