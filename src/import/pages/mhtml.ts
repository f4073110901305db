/**
 * MHTML is a MIME message whose parts are a page and its files, each with its address:
 * https://www.rfc-editor.org/rfc/rfc2557
 */
import { latin1fromString, latin1toString } from '@exodus/bytes/single-byte.js';
import { withoutFragment } from '../../model/address/fragment.ts';
import { ImportError } from '../../model/library/imported.ts';

export interface MhtmlPart {
  /** Its type is that of the part's header, with the charset. */
  body: Blob;
  /** What the relative addresses in it start from. */
  url: string;
}

export interface Mhtml {
  page: MhtmlPart;
  /** That of the page. It is no web address where the file states none. */
  url: string;
  date?: string;
  /** Chromium saves each picture of a style that the page has loaded. So one that it left out was never shown. */
  hasEveryBackground: boolean;
  /** By their addresses, and by `cid:` and their ids. */
  parts: Map<string, MhtmlPart>;
}

/** The base of a message that states none: section 5 of the RFC. */
const NO_BASE = 'thismessage:/';

interface Message {
  headers: Map<string, string>;
  /** A character for each byte. */
  content: string;
}

/** An email is a MIME message too, but has no address of its own, and is not made only of related parts. */
export function isMhtml(start: string): boolean {
  if (!/^\s*[\w-]+:/.test(start)) return false;
  const { headers } = messageOf(start.trimStart());
  const type = headers.get('content-type') ?? '';
  return /^multipart\/related/i.test(type) || (/^text\/html/i.test(type) && headers.has('content-location'));
}

export async function readMhtml(file: Blob): Promise<Mhtml> {
  const message = messageOf(latin1toString(await file.bytes()).replace(/^(\xEF\xBB\xBF)?\s*/, ''));
  const leaves = leavesOf(message);
  const pages = leaves.filter(({ headers }) => /html/i.test(headers.get('content-type') ?? ''));
  const startId = parameterOf(message, 'start');
  const start = pages.find(({ headers }) => startId && headers.get('content-id') === startId) ?? pages[0];
  if (!start) throw new ImportError('damaged');
  const outerBase = start === message ? undefined : locationOf(message, NO_BASE);
  // Without an outer address, the parts are relative to the page's, unless that is relative as well.
  const base = outerBase ?? URL.parse(start.headers.get('content-location') ?? '')?.href ?? NO_BASE;
  const partOf = (leaf: Message): MhtmlPart => ({
    body: new Blob([bytesOf(leaf)], { type: leaf.headers.get('content-type') }),
    url: locationOf(leaf, base) ?? base,
  });
  const page = partOf(start);
  const parts = new Map<string, MhtmlPart>();
  for (const leaf of leaves) {
    const part = leaf === start ? page : partOf(leaf);
    const id = leaf.headers.get('content-id')?.replace(/^<|>$/g, '');
    for (const address of [withoutFragment(locationOf(leaf, base) ?? ''), id && `cid:${id}`])
      if (address && !parts.has(address)) parts.set(address, part);
  }
  const { headers } = message;
  const url = headers.get('snapshot-content-location') ?? page.url;
  return {
    page,
    url,
    date: headers.get('date'),
    parts,
    hasEveryBackground: headers.get('from') === '<Saved by Blink>',
  };
}

/** `Content-Base` is from the RFC's first edition. */
function locationOf({ headers }: Message, outerBase: string): string | undefined {
  const [location, base] = [headers.get('content-location'), headers.get('content-base')];
  const ownBase = base && URL.parse(base, outerBase)?.href;
  return location ? URL.parse(location, ownBase || outerBase)?.href : ownBase;
}

function messageOf(text: string): Message {
  const gap = /(^|\r?\n)\r?\n/.exec(text);
  const lines = text.slice(0, gap?.index).split(/\r?\n(?![ \t])/);
  const headers = lines.map((line): [string, string] => {
    const [name = '', value = ''] = line.split(/:(.*)/s);
    // A long address is folded anywhere, and the white space is no part of it.
    return [name.toLowerCase(), value.replace(/\r?\n[ \t]+/g, '').trim()];
  });
  return { headers: new Map(headers), content: gap ? text.slice(gap.index + gap[0].length) : '' };
}

function parameterOf({ headers }: Message, name: string): string | undefined {
  const [, quoted, bare] =
    new RegExp(`;\\s*${name}=(?:"([^"]*)"|([^;\\s]+))`, 'i').exec(headers.get('content-type') ?? '') ?? [];
  return quoted ?? bare;
}

function leavesOf(message: Message): Message[] {
  const boundary = parameterOf(message, 'boundary');
  if (!boundary) return [message];
  const [, ...pieces] = `\n${message.content}`.split(`\n--${boundary}`);
  // Without its closing line the file was cut short, perhaps in the middle of the text.
  if (!pieces.pop()?.startsWith('--')) throw new ImportError('damaged');
  return pieces.flatMap((piece) => leavesOf(messageOf(piece.replace(/^[ \t]*\r?\n/, '').replace(/\r$/, ''))));
}

function bytesOf({ headers, content }: Message): Uint8Array<ArrayBuffer> {
  const encoding = headers.get('content-transfer-encoding')?.toLowerCase();
  if (encoding === 'base64') return Uint8Array.fromBase64(content.replace(/[^A-Za-z\d+/]/g, ''));
  const unquoted = (_: string, hex?: string): string => (hex ? String.fromCharCode(parseInt(hex, 16)) : '');
  const text = encoding === 'quoted-printable' ? content.replace(/=(?:([\da-f]{2})|[ \t]*\r?\n)/gi, unquoted) : content;
  return new Uint8Array(latin1fromString(text));
}
