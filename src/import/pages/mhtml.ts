/**
 * MHTML is a MIME message whose parts are a page and its files, each with its address:
 * https://www.rfc-editor.org/rfc/rfc2557
 */
import { latin1fromString, latin1toString } from '@exodus/bytes/single-byte.js';
import { ImportError } from '../../model/library/imported.ts';

export interface MhtmlPart {
  /** Its type is that of the part's header, with the charset. */
  body: Blob;
  url?: string;
}

export interface Mhtml {
  page: MhtmlPart;
  date?: string;
  /** By their addresses, and by `cid:` and their ids. */
  parts: Map<string, MhtmlPart>;
}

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
  const parts = new Map<string, MhtmlPart>();
  const startId = parameterOf(message, 'start');
  let page: MhtmlPart | undefined;
  for (const leaf of leavesOf(message)) {
    const [id, type = ''] = [leaf.headers.get('content-id'), leaf.headers.get('content-type')];
    const url = URL.parse(leaf.headers.get('content-location') ?? '')?.href;
    const part = { url, body: new Blob([bytesOf(leaf)], { type }) };
    for (const address of [url?.replace(/#.*/s, ''), id && `cid:${id.replace(/^<|>$/g, '')}`])
      if (address && !parts.has(address)) parts.set(address, part);
    const isPage = /html/i.test(type) && (!page || (id !== undefined && id === startId));
    if (isPage) page = part;
  }
  if (!page) throw new ImportError('damaged');
  const url = message.headers.get('snapshot-content-location') ?? page.url;
  return { page: { ...page, url }, date: message.headers.get('date'), parts };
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
