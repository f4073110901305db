import { read, write } from '../../database.ts';
import { loadArchive, putArchive, releaseContent, storable } from '../../library/archives.ts';
import { queueForIndex } from '../../search/index-upkeep.ts';
import { splitCopy } from './split-copy.ts';

/**
 * The slow half of the migration: takes apart one batch of the archives that are still one file. A copy's parts replace
 * its file in one transaction, so it is whole before and after. Needs a DOM.
 */
export async function splitOldCopies(): Promise<void> {
  const batch = await read(['unmigrated'], ({ unmigrated }) => unmigrated.openCursor());
  if (!batch) return;
  const reworked = await Promise.all(
    batch.value.map(async (id) => {
      // A copy whose file is lost stays as it is, so that it goes on being reported.
      const whole = await loadArchive(id).catch(() => undefined);
      return { id, whole, split: whole && (await storable(await splitCopy(whole))) };
    }),
  );
  await write(['unmigrated', 'archives', 'details', 'content', 'unindexed'], async (stores) => {
    const replace = async ({ id, whole, split }: (typeof reworked)[number]): Promise<void> => {
      const isStillKept = (await stores.archives.count(id)) > 0;
      if (!whole || !split || !isStillKept) return;
      await putArchive(stores, split, id);
      // A copy without a text is one that only a task holds.
      const hasNewWords = whole.details.text !== '' && split.details.text.length > whole.details.text.length;
      if (hasNewWords) await queueForIndex(stores, { id, meta: whole.record.meta });
      await releaseContent(stores, [whole.record.markup]);
    };
    await Promise.all([stores.unmigrated.delete(batch.key), ...reworked.map(replace)]);
  });
}
