import { fileTypeFromBuffer } from 'file-type/core';
import type { AssetKind } from '../../model/asset.ts';
import { SVG } from '../namespaces.ts';

const LARGEST_READ_WHOLE = 200_000;
const SIGNED_TYPES: Partial<Record<AssetKind, RegExp>> = {
  image: /^image\/(png|apng|jpeg|gif|webp|avif|bmp|x-icon|jxl)$/,
  font: /^font\//,
  media: /^(video|audio)\/|ogg/,
};
const MAY_BE_ACTIVE = /script|\son\w+\s*=|foreignObject|<!ENTITY|&#|xml-stylesheet/i;

/** The bytes under their true type, or nothing where they are not the kind of thing asked for. */
export async function identify(body: Blob, kind: AssetKind, quirks: boolean): Promise<Blob | undefined> {
  if (kind === 'page') return body;
  if (kind === 'stylesheet') return isStylesheetType(body.type, quirks) ? body : undefined;
  // Making a Blob, even a slice, waits for the browser's main process. Reading a small one whole is quicker.
  const start = await (body.size > LARGEST_READ_WHOLE ? body.slice(0, LARGEST_READ_WHOLE) : body).bytes();
  const signed = await fileTypeFromBuffer(start).catch(() => undefined);
  const type = signed?.mime.split(';')[0];
  if (type && SIGNED_TYPES[kind]?.test(type)) return typed(body, type);
  if (kind !== 'image') return undefined;
  return asSvg(body, start.length === body.size ? new TextDecoder().decode(start) : await body.text());
}

function typed(body: Blob, type: string): Blob {
  return body.type === type ? body : body.slice(0, body.size, type);
}

function isStylesheetType(type: string, quirks: boolean): boolean {
  return type === '' || type.startsWith('text/css') || (quirks && type.startsWith('text/plain'));
}

/** An SVG image runs nothing where it is shown, but it would if a reader opened it in a tab of its own. */
function asSvg(body: Blob, text: string): Blob | undefined {
  const type = 'image/svg+xml';
  if (!/^\s*<(?!!doctype html|html)/i.test(text) || !text.includes(SVG)) return undefined;
  if (!MAY_BE_ACTIVE.test(text)) return typed(body, type);
  const { documentElement: root } = new DOMParser().parseFromString(text, type);
  if (root.namespaceURI !== SVG) return undefined;
  for (const active of root.querySelectorAll('script, iframe, object, embed, meta, parsererror, [attributeName$=href]'))
    active.remove();
  for (const element of [root, ...root.querySelectorAll('*')]) {
    const active = [...element.attributes].filter(
      ({ name, value }) => /^on/i.test(name) || /^javascript:/i.test(value.replace(/[\0- ]/g, '')),
    );
    for (const attribute of active) element.removeAttributeNode(attribute);
  }
  return new Blob([new XMLSerializer().serializeToString(root)], { type });
}
