import { fileTypeFromBlob } from 'file-type';
import { cleanSvg } from '../archive/images/clean-svg.ts';
import { SVG_TYPE } from '../archive/namespaces.ts';
import { readableUrl } from '../extract/resolve-url.ts';
import type { Asset } from '../model/archive/asset.ts';

/** A file that only calls itself a picture must not get a name under which it opens as a page or a program. */
const SHOWN_OR_PLAYED = /^(image|font|audio|video)\/|ogg/;

export async function extensionOf(body: Blob): Promise<string> {
  if (body.type.startsWith(SVG_TYPE)) return 'svg';
  const detected = await fileTypeFromBlob(body);
  if (!detected || !SHOWN_OR_PLAYED.test(detected.mime)) return 'bin';
  return detected.ext === 'apng' ? 'png' : detected.ext;
}

/** A path for each token's asset, named after its address. The names need no escaping in markup, CSS or Markdown. */
export async function assetPaths(
  folder: string,
  tokens: Iterable<string>,
  assets: Map<string, Asset>,
): Promise<Map<string, { path: string; body: Blob }>> {
  const files = new Map<string, { path: string; body: Blob }>();
  for (const token of new Set(tokens)) {
    const asset = assets.get(token);
    if (!asset) continue;
    const name = [files.size + 1, ...wordsOf(asset.url)].join('-');
    const extension = await extensionOf(asset.body);
    // An old copy in the library may hold an SVG that was never cleaned.
    const body = extension === 'svg' ? ((await cleanSvg(asset.body)) ?? new Blob()) : asset.body;
    files.set(token, { path: `${folder}/${name}.${extension}`, body });
  }
  return files;
}

function wordsOf(url: string): string[] {
  if (!url.startsWith('http')) return [];
  const fileName = readableUrl(URL.parse(url)?.pathname.split('/').at(-1) ?? '');
  const stem = fileName.replace(/\.\w+$/, '').slice(0, 40);
  return stem.match(/[a-z\d]+/gi) ?? [];
}
