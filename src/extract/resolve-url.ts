import { withoutCredentials } from '../model/address/credentials.ts';
import { orNothing } from '../model/or-nothing.ts';

/** The absolute http(s) address that an attribute's value names. Nothing for an empty or fragment-only value. */
export function resolveUrl(value: string, base: string): string | undefined {
  const trimmed = value.trim();
  if (trimmed === '' || trimmed.startsWith('#')) return undefined;
  const url = URL.parse(trimmed, base);
  return url?.protocol === 'https:' || url?.protocol === 'http:' ? withoutCredentials(url.href) : undefined;
}

/** What a document's relative addresses start from. A parsed document's own `baseURI` is that of its parser. */
export function baseOf(document: Document, url: string): string {
  return resolveUrl(document.querySelector('base[href]')?.getAttribute('href') ?? '', url) ?? url;
}

/** An address or a part of one as people read it. One with a stray percent sign stays as it is. */
export function readableUrl(encoded: string): string {
  return orNothing(() => decodeURIComponent(encoded)) ?? encoded;
}
