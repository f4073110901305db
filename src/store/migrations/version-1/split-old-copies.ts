import type { PackedArchive } from '../../../model/archive/packed-archive.ts';
import { MEGABYTE } from '../../../model/rules/settings.ts';
import { read, write } from '../../database.ts';
import { loadArchive, putArchive, releaseContent, storable } from '../../library/archives.ts';
import { queueForIndex } from '../../search/index-upkeep.ts';
import { splitCopy } from './split-copy.ts';

/** The library waits for each batch's transaction, and a kill costs one batch's work. */
const BATCH = { copies: 32, bytes: 8 * MEGABYTE };

/**
 * The slow half of the migration: takes apart one batch of the archives that are still one file. A copy's parts replace
 * its file in one transaction, so it is whole before and after. Needs a DOM.
 */
export async function splitOldCopies(): Promise<void> {
  const batch = await nextBatch();
  const reworked = await Promise.all(
    Array.from(batch, async ([id, whole]) => ({ id, whole, split: whole && (await storable(await splitCopy(whole))) })),
  );
  await write(['unmigrated', 'archives', 'details', 'content', 'unindexed'], async (stores) => {
    const replace = async ({ id, whole, split }: (typeof reworked)[number]): Promise<void> => {
      await stores.unmigrated.delete(id);
      const isStillKept = (await stores.archives.count(id)) > 0;
      if (!whole || !split || !isStillKept) return;
      await putArchive(stores, split, id);
      // A copy without a text is one that only a task holds.
      const hasNewWords = whole.details.text !== '' && split.details.text.length > whole.details.text.length;
      if (hasNewWords) await queueForIndex(stores, { id, meta: whole.record.meta });
      await releaseContent(stores, [whole.record.markup]);
    };
    await Promise.all(reworked.map(replace));
  });
}

/** A copy whose file is lost stays as it is, so that it goes on being reported. */
async function nextBatch(): Promise<Map<number, PackedArchive | undefined>> {
  const batch = new Map<number, PackedArchive | undefined>();
  let bytes = 0;
  for (const id of await read(['unmigrated'], ({ unmigrated }) => unmigrated.getAllKeys(null, BATCH.copies))) {
    if (bytes >= BATCH.bytes) break;
    const whole = await loadArchive(id).catch(() => undefined);
    batch.set(id, whole);
    bytes += whole?.record.bytes ?? 0;
  }
  return batch;
}
