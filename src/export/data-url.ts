import { placeAssets } from '../archive/asset-tokens.ts';
import type { Archive } from '../model/archive.ts';

export async function dataUrlOf(body: Blob): Promise<string> {
  return `data:${body.type};base64,${(await body.bytes()).toBase64()}`;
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
