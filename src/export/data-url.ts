import { placeAssets } from '../archive/asset-tokens.ts';
import type { Archive } from '../model/archive.ts';

export function dataUrlOf(bytes: Uint8Array, type: string): string {
  return `data:${type};base64,${bytes.toBase64()}`;
}

export async function withAssetsInline({ html, assets }: Pick<Archive, 'html' | 'assets'>): Promise<Blob> {
  const written = new Map(
    await Promise.all(
      Array.from(assets, async ([token, { body }]) => [token, dataUrlOf(await body.bytes(), body.type)] as const),
    ),
  );
  return new Blob(
    placeAssets(html, assets, (_, token) => written.get(token) ?? ''),
    { type: 'text/html' },
  );
}
