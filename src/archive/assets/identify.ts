import { fileTypeFromBuffer } from 'file-type/core';
import type { Asset, AssetKind } from '../../model/archive/asset.ts';
import type { Snapshot } from '../../model/archive/snapshot.ts';
import { SVG, SVG_TYPE } from '../namespaces.ts';

type Page = Pick<Snapshot, 'url' | 'mode'>;

const LARGEST_READ_WHOLE = 200_000;
const SIGNED_TYPES: Partial<Record<AssetKind, RegExp>> = {
  image: /^image\/(png|apng|jpeg|gif|webp|avif|bmp|x-icon|jxl)$/,
  font: /^font\//,
  media: /^(video|audio)\/|ogg/,
};

/** The bytes under their true type, or nothing where they are not the kind of thing asked for. */
export async function identify({ body, url }: Asset, kind: AssetKind, from: Page): Promise<Blob | undefined> {
  if (kind === 'page') return body;
  if (kind === 'stylesheet') return isStylesheet(body.type, url, from) ? body : undefined;
  // Making a Blob, even a slice, waits for the browser's main process. Reading a small one whole is quicker.
  const start = await (body.size > LARGEST_READ_WHOLE ? body.slice(0, LARGEST_READ_WHOLE) : body).bytes();
  const signed = await fileTypeFromBuffer(start).catch(() => undefined);
  const type = signed?.mime.split(';')[0];
  if (type && SIGNED_TYPES[kind]?.test(type)) return typed(body, type);
  if (kind !== 'image') return undefined;
  return looksLikeSvg(new TextDecoder().decode(start)) ? typed(body, SVG_TYPE) : undefined;
}

function typed(body: Blob, type: string): Blob {
  return body.type === type ? body : body.slice(0, body.size, type);
}

/** In quirks mode a page's own sheet may have any type: https://html.spec.whatwg.org/#link-type-stylesheet */
function isStylesheet(type: string, url: string, page: Page): boolean {
  if (type === '' || type.startsWith('text/css')) return true;
  const isOwn = /^https?:/.test(url) && URL.parse(url)?.origin === URL.parse(page.url)?.origin;
  return page.mode === 'quirks' && (isOwn || type.startsWith('text/plain'));
}

function looksLikeSvg(text: string): boolean {
  return /^\s*<(?!!doctype html|html)/i.test(text) && text.includes(SVG);
}
