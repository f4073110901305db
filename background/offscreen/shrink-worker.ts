import type { Size, TextNeeds } from '../../src/archive/assets/shrinker.ts';
import { shrinkImage } from '../../src/archive/images/shrink-image.ts';

export type ShrinkOrder = { body: Blob } & ({ needed?: Size } | { text: TextNeeds });

async function shrink(order: ShrinkOrder): Promise<Blob | undefined> {
  if (!('text' in order)) return shrinkImage(order.body, order.needed);
  const { subsetFont } = await import('../../src/archive/fonts/subset-font.ts');
  return subsetFont(order.body, order.text);
}

// On any failure the answer is nothing, and the original stays.
addEventListener(
  'message',
  ({ data }: MessageEvent<ShrinkOrder>) => void shrink(data).then(postMessage, () => postMessage(undefined)),
);
