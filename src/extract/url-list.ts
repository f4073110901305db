import { parse } from 'tldts';
import { addressKey } from '../model/library-page.ts';

export interface UrlList {
  urls: string[];
  duplicates: number;
  /** The lines that hold text but no address, numbered from 1. */
  skipped: { line: number; text: string }[];
}

const INVISIBLE = /\p{Default_Ignorable_Code_Point}/gu;
/** What ends an address wherever it stands: space, quotes, angle brackets and East Asian punctuation. */
const SEPARATOR = /[\s"<>`|“”„«»，。、；（）「」【】]+|\]\(|[,;](?=https?:\/\/|www\.)/i;
const SCHEME = /https?:\/\//i;
const PAIRS: Record<string, string> = { ')': '(', ']': '[', '}': '{' };

/** The web addresses in a list as people type or paste it: with bullets, titles, Markdown, columns and no scheme. */
export function parseUrlList(text: string): UrlList {
  const urls = new Set<string>();
  const skipped: UrlList['skipped'] = [];
  let found = 0;
  for (const [index, line] of text
    .replace(INVISIBLE, '')
    .split(/\r\n?|\n/)
    .entries()) {
    const addresses = addressesIn(line);
    if (addresses.length === 0 && /[\p{L}\p{N}]/u.test(line)) skipped.push({ line: index + 1, text: line.trim() });
    for (const address of addresses) urls.add(addressKey(address));
    found += addresses.length;
  }
  return { urls: [...urls], duplicates: found - urls.size, skipped };
}

function addressesIn(line: string): string[] {
  const words = line.split(SEPARATOR).filter((word) => /\p{L}|\d\D+\d/u.test(word));
  const explicit = words.filter((word) => SCHEME.test(word)).map((word) => word.slice(word.search(SCHEME)));
  // Next to a full address, "Example.com" is its title.
  const addresses =
    explicit.length > 0
      ? explicit.map(withoutTrail)
      : words.map((word) => withScheme(withoutTrail(word.replace(/^[^\p{L}\p{N}]+/u, '')), words));
  return addresses.flatMap((address) => URL.parse(address ?? '')?.href ?? []);
}

/** Drops the punctuation of the sentence around an address, but not a bracket that the address opened. */
function withoutTrail(word: string): string {
  const last = word.at(-1) ?? '';
  const opener = PAIRS[last];
  const isTrail = opener ? word.split(opener).length < word.split(last).length : /[.,;:!?'’*…]/.test(last);
  return isTrail ? withoutTrail(word.slice(0, -1)) : word;
}

function withScheme(word: string, line: string[]): string | undefined {
  const url = /^[^/@:]+(:\d+)?([/?#]|$)/.test(word) ? URL.parse(`https://${word}`) : null;
  if (!url) return undefined;
  if (/^(localhost|\d+\.\d+\.\d+\.\d+)\b/.test(word)) return `http://${word}`;
  const { isIcann, domain } = parse(url.hostname);
  if (!domain || !/\.\p{L}{2}/u.test(word)) return undefined;
  // In a sentence, "notes.md" or "end.It" is no address, and alone "report.pdf" is none.
  const isPlain = /^www\.|\//i.test(word);
  const amongAddresses = line.every((other) => other.includes('.'));
  return (isIcann && (isPlain || amongAddresses || /\.(com|org|net)$/.test(word))) || (isPlain && amongAddresses)
    ? url.href
    : undefined;
}
