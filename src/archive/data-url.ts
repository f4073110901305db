import { orNothing } from '../model/or-nothing.ts';
import { placeAssets } from './asset-tokens.ts';
import { SVG_TYPE } from './namespaces.ts';
import type { Archive } from '../model/archive/archive.ts';

/** Browsers ignore the parameter. It tells our addresses from a page's own, which end by other rules. */
const AS_TEXT = `data:${SVG_TYPE};ascii,`;
/** The characters that need no escaping in an attribute, a `srcset`, a bare `url()` or a Markdown link. */
const PLAIN = String.raw`\w.,:;/=+\-`;
const NOT_PLAIN = new RegExp(`[^${PLAIN}]`, 'g');

/** Finds the addresses that `dataUrlOf` writes. */
export const DATA_URL = new RegExp(
  String.raw`data:[\w.+-]+/[\w.+-]+(?:;[\w-]+=[\w-]+)*;base64,[A-Za-z\d+/]*={0,2}|${AS_TEXT.replace('+', '\\+')}[${PLAIN}%]+`,
  'g',
);

/** In base64, or as text for an SVG file where that is shorter, as it is for one that holds base64 itself. */
export async function dataUrlOf(body: Blob): Promise<string> {
  const bytes = await body.bytes();
  const inBase64 = `data:${body.type};base64,${bytes.toBase64()}`;
  const text = body.type === SVG_TYPE ? new TextDecoder('utf-8', { ignoreBOM: true }).decode(bytes) : '';
  if (!text || /[^\t-~]/.test(text)) return inBase64;
  const asText = AS_TEXT + text.replace(NOT_PLAIN, (sign) => `%${sign.charCodeAt(0).toString(16).padStart(2, '0')}`);
  return asText.length < inBase64.length ? asText : inBase64;
}

/** The bytes of an address that `DATA_URL` found. Nothing for one that is cut short. */
export function bodyOfDataUrl(url: string): Blob | undefined {
  const [, type, content = ''] = /^data:(.*?);(?:base64|ascii),(.*)/.exec(url) ?? [];
  const part = orNothing(() =>
    url.startsWith(AS_TEXT) ? decodeURIComponent(content) : Uint8Array.fromBase64(content),
  );
  return part === undefined ? undefined : new Blob([part], { type });
}

export async function withAssetsInline({ html, assets }: Pick<Archive, 'html' | 'assets'>): Promise<Blob> {
  const written = new Map(
    await Promise.all(Array.from(assets, async ([token, { body }]) => [token, await dataUrlOf(body)] as const)),
  );
  return new Blob(
    placeAssets(html, assets, (_, token) => written.get(token) ?? ''),
    { type: 'text/html' },
  );
}
