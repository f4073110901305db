import { placeAssets, tokensIn } from '../../archive/asset-tokens.ts';
import type { Archive, Written } from '../../model/archive/archive.ts';
import { assetPaths } from '../asset-files.ts';
import { dataUrlOf } from '../../archive/data-url.ts';
import { withProvenance } from '../html.ts';
import { zipContainer } from '../zip-container.ts';

/** index.html, with its assets as files beside it. */
export async function write(archive: Archive): Promise<Written> {
  const { assets } = archive;
  const html = withProvenance(archive);
  const embedded = new Set(unreadableAsFiles(html));
  const asFiles = tokensIn(html).filter((token) => !embedded.has(token));
  const files = await assetPaths('assets', asFiles, assets);
  const pieces = placeAssets(allowOwnFiles(html), assets, ({ body }, token) => files.get(token)?.path ?? body);
  const index = await Promise.all(pieces.map(async (piece) => (piece instanceof Blob ? dataUrlOf(piece) : piece)));
  const file = await zipContainer(
    [{ path: 'index.html', body: new Blob(index) }, ...files.values()],
    'application/zip',
    archive.meta.savedAt,
  );
  return { file, problems: [] };
}

/** A page opened from disk has no origin, so `'self'` alone would not cover its files. */
function allowOwnFiles(html: string): string {
  return html.replace(/<meta http-equiv=["']?Content-Security-Policy[^>]*>/i, (policy) =>
    policy.replace(/\b((?:img|font|media)-src) /g, "$1 'self' file: "),
  );
}

/**
 * From disk, a browser gives no file to a sandboxed frame, nor to what needs CORS: masks, shapes and `use`. A custom
 * property may end up in a mask.
 */
function unreadableAsFiles(html: string): string[] {
  const frames = /<i?frame\s(?:"[^"]*"|'[^']*'|[^>"'])*>/g;
  const needingCors = /(?:mask[\w-]*|shape-outside|--[\w-]+):(?:data:asset;[^;]+;|[^;{}<>])*|<use\s[^>]*>/g;
  return [frames, needingCors].flatMap((pattern) => html.match(pattern) ?? []).flatMap(tokensIn);
}
