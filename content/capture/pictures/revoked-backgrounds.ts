import { attributeOf } from '../../../src/archive/snapshot-tree.ts';
import { isFailure } from '../../../src/model/archive/asset.ts';
import { fetchForCopy } from '../network/fetch-for-copy.ts';
import { liveOf, type Observation } from '../observation.ts';
import { BACKGROUND, photograph } from './photograph.ts';

const BLOB_ADDRESS = /blob:[^\s"')]+/g;

/**
 * Chromium goes on drawing a background whose blob is revoked, but gives nobody its bytes. Each box that shows one is
 * taken from the screen into `pictures`. Gives the addresses that the copy then has no more need of.
 */
export async function observeRevokedBackgrounds(
  { records, isStill }: Observation,
  css: string[],
  pictures: Blob[],
): Promise<Set<string>> {
  const styles = Array.from(records.values(), (record) => attributeOf(record, 'style') ?? '');
  const named = new Set([...css, ...styles].flatMap((text) => text.match(BLOB_ADDRESS) ?? []));
  if (named.size === 0) return new Set();

  const boxes = new Map<string, Element[]>();
  const usedOtherwise = new Set<string>();
  for (const element of records.keys()) {
    for (const url of getComputedStyle(element).backgroundImage.match(BLOB_ADDRESS) ?? [])
      boxes.set(url, [...(boxes.get(url) ?? []), element]);
    for (const url of otherImagesOf(element).match(BLOB_ADDRESS) ?? []) usedOtherwise.add(url);
  }
  const fetched = await Promise.all(Array.from(boxes.keys(), (url) => fetchForCopy({ url, kind: 'image' })));
  const revoked = [...boxes].filter((_, index) => isFailure(fetched[index] ?? { reason: 'unreadable' }));

  const shown = new Set(revoked.flatMap(([, elements]) => elements).filter(hasBox));
  const photographs = await photograph(isStill ? [] : [...shown], BACKGROUND);
  for (const [element, picture] of photographs) {
    const record = records.get(element);
    if (record && picture) liveOf(record).background = pictures.push(picture) - 1;
  }
  const replaced = revoked.filter(([, elements]) => elements.every((element) => photographs.get(element)));
  return new Set(replaced.map(([url]) => url)).difference(usedOtherwise);
}

function otherImagesOf(element: Element): string {
  const [own, before, after] = [null, '::before', '::after'].map((pseudo) => getComputedStyle(element, pseudo));
  const images = [own, before, after].flatMap((style) => [style?.content, style?.maskImage, style?.borderImageSource]);
  return [...images, own?.listStyleImage, before?.backgroundImage, after?.backgroundImage].join(' ');
}

function hasBox({ clientWidth, clientHeight }: Element): boolean {
  return clientWidth > 0 && clientHeight > 0;
}
