import { checksumsIn } from '../../../model/archive/packed-archive.ts';
import { MEGABYTE } from '../../../model/rules/settings.ts';
import { loadArchive, putArchive, releaseContent, type Storable, storable } from '../../library/archives.ts';
import { database, write } from '../../database.ts';
import { queueForIndex } from '../../search/index-upkeep.ts';
import { wholeFileRecord } from './records.ts';
import { splitCopy } from './split-copy.ts';

/** The library waits for each batch's transaction, and a kill costs one batch's work. */
const BATCH = { copies: 32, bytes: 8 * MEGABYTE };

/**
 * The slow half of the migration: takes apart one batch of old copies, or the given ones. A copy's parts replace its
 * file in one transaction, so it is whole before and after. Gives how many copies are left. Needs a DOM.
 */
export function splitOldCopies(ids?: number[]): Promise<number> {
  return navigator.locks.request('old-copies', async () => {
    const opened = await database();
    const split = (await Promise.all((ids ?? (await nextBatch())).map(partsOf))).flat();
    if (split.length > 0)
      await write(async (transaction) => {
        const oldCopies = transaction.objectStore('oldCopies');
        const replace = async ({ id, archive, hasNewWords }: Parts): Promise<void> => {
          const copy = await oldCopies.get(id);
          // It was deleted meanwhile.
          if (!copy) return;
          const whole = wholeFileRecord(copy);
          await oldCopies.delete(id);
          // A copy whose file is lost keeps its record, so that it goes on being reported.
          if (archive) await putArchive(transaction, archive, id);
          else await transaction.objectStore('archives').put({ ...whole, id, checksums: checksumsIn(whole) });
          if (hasNewWords) await queueForIndex(transaction, { id, meta: whole.meta });
          await releaseContent(transaction, [whole.markup]);
        };
        await Promise.all(split.map(replace));
      });
    return opened.count('oldCopies');
  });
}

interface Parts {
  id: number;
  archive?: Storable;
  hasNewWords?: boolean;
}

async function partsOf(id: number): Promise<Parts[]> {
  if (!(await (await database()).count('oldCopies', id))) return [];
  try {
    const whole = await loadArchive(id);
    if (!whole) return [];
    const split = await splitCopy(whole);
    // A copy without a text is one that only a job holds.
    const hasNewWords = whole.details.text !== '' && split.details.text.length > whole.details.text.length;
    return [{ id, archive: await storable(split), hasNewWords }];
  } catch (error) {
    console.error(error);
    return [{ id }];
  }
}

async function nextBatch(): Promise<number[]> {
  let bytes = 0;
  const copies = await (await database()).getAll('oldCopies', null, BATCH.copies);
  return copies.flatMap((copy) => {
    const fits = bytes < BATCH.bytes;
    bytes += wholeFileRecord(copy).bytes;
    return fits ? (copy.id ?? []) : [];
  });
}
