import { fileTypeFromBlob } from 'file-type';
import { readableUrl } from '../extract/resolve-url.ts';
import type { Asset } from '../model/asset.ts';

/** Text has no signature to tell its type by. */
const TEXT_EXTENSIONS: Record<string, string> = { 'image/svg+xml': 'svg', 'text/html': 'html', 'text/css': 'css' };

export async function extensionOf(body: Blob): Promise<string> {
  const [type = ''] = body.type.split(';');
  const extension = TEXT_EXTENSIONS[type] ?? (await fileTypeFromBlob(body))?.ext ?? 'bin';
  return extension === 'apng' ? 'png' : extension;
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
    files.set(token, { path: `${folder}/${name}.${await extensionOf(asset.body)}`, body: asset.body });
  }
  return files;
}

function wordsOf(url: string): string[] {
  if (!url.startsWith('http')) return [];
  const fileName = readableUrl(URL.parse(url)?.pathname.split('/').at(-1) ?? '');
  const stem = fileName.replace(/\.\w+$/, '').slice(0, 40);
  return stem.match(/[a-z\d]+/gi) ?? [];
}
