import { writerChannel } from '../../src/platform/engine-channel.ts';
import { eraseExpiredPages } from '../../src/store/library/bin.ts';
import { database } from '../../src/store/database.ts';
import { indexWaitingVersions } from '../../src/store/search/index-upkeep.ts';
import { keepAlive } from '../keep-alive.ts';
import { withOffscreen } from '../offscreen-document.ts';

export function indexInBackground(): void {
  keepAlive(indexWaitingVersions).catch(console.error);
}

/**
 * Erases the bin's expired pages, finishes a migration and indexes new versions. Never rejects: the library works
 * without these, and the next worker tries again.
 */
export function catchUp(): Promise<void> {
  return navigator.locks.request('library-upkeep', () => keepAlive(finishChores).catch(console.error));
}

async function finishChores(): Promise<void> {
  await eraseExpiredPages();
  let left = await (await database()).count('oldCopies');
  await indexWaitingVersions();
  while (left > 0)
    left = await withOffscreen((ready) => ready.then(() => writerChannel.call('splitOldCopies', undefined)));
  await indexWaitingVersions();
}
