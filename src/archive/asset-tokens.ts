import type { Archive } from '../model/archive/archive.ts';
import type { Asset } from '../model/archive/asset.ts';

const TOKEN = /(data:asset;[0-9a-f]{12}-\d+;)/;

/**
 * Makes the tokens that stand for assets in an archive's HTML. They need no escaping in markup or CSS, pass for data
 * URLs with the sanitiser, and hold a random part so that no page can write one.
 */
export function tokenMaker(): () => string {
  const secret = crypto
    .getRandomValues(new Uint8Array(6))
    .reduce((hex, byte) => hex + byte.toString(16).padStart(2, '0'), '');
  let made = 0;
  return () => `data:asset;${secret}-${made++};`;
}

/** Text cut into pieces, each token replaced by what `place` gives for its asset. */
export function placeAssets<Placed>(
  text: string,
  assets: Archive['assets'],
  place: (asset: Asset, token: string) => Placed,
): (string | Placed)[] {
  return text.split(TOKEN).map((piece, index) => {
    const asset = index % 2 ? assets.get(piece) : undefined;
    return asset ? place(asset, piece) : piece;
  });
}

/** Text and tokens in turn. */
export function splitAtTokens(text: string): string[] {
  return text.split(TOKEN);
}

export function tokensIn(text: string): string[] {
  return text.split(TOKEN).filter((_, index) => index % 2);
}

export function replaceTokens(text: string, replacement: (token: string) => string): string {
  return text.replace(new RegExp(TOKEN, 'g'), replacement);
}

export function isToken(text: string): boolean {
  return text.startsWith('data:asset;');
}
