/** The work that nobody asks for. Each chore says when it is next due, and has a task for as long as it ever is. */
import type { Pool } from '../../src/model/tasks/pools.ts';
import type { Chore, Task } from '../../src/model/tasks/task.ts';
import { loadAutomatic } from '../../src/platform/stored-automatic.ts';
import { hasRecords } from '../../src/store/database.ts';
import { eraseExpiredPages, nextExpiry } from '../../src/store/library/bin.ts';
import { thinVersions } from '../../src/store/library/thin-versions.ts';
import { indexWaitingVersions } from '../../src/store/search/index-upkeep.ts';
import { isIndexOutdated, renewIndexBatch } from '../../src/store/search/outdated-index.ts';
import { finishTask } from '../../src/store/tasks/leases.ts';
import { keepWaiting } from '../../src/store/tasks/tasks.ts';
import { foldersToRead, readFolders } from '../deliver/read-folder.ts';
import { drawWaitingPreviews, nextPreviewAt } from '../library/previews.ts';
import { callOffscreen } from '../offscreen-document.ts';
import { advance } from './runner.ts';

const MINUTE_MS = 60_000;
/** Indexing twenty versions costs little more than one, so those of a busy queue are gathered. */
export const INDEX_GAP_MS = 1000;

let indexedAt = 0;

interface Routine {
  pool: Pool;
  /** Nothing while there is no work. */
  dueAt(hasJustRun: boolean): Promise<number | undefined>;
  run(): Promise<unknown>;
}

const inMinutes = (minutes: number): number => Date.now() + minutes * MINUTE_MS;

const CHORES: Record<Chore, Routine> = {
  index: {
    pool: 'upkeep',
    async dueAt() {
      if (await isIndexOutdated()) return 0;
      return (await hasRecords('unindexed')) ? indexedAt + INDEX_GAP_MS : undefined;
    },
    async run() {
      await indexWaitingVersions();
      if (await isIndexOutdated()) await renewIndexBatch();
      indexedAt = Date.now();
    },
  },
  bin: {
    pool: 'upkeep',
    async dueAt(hasJustRun) {
      const expiry = await nextExpiry();
      // A damaged page is never erased, and so stays due.
      return expiry && hasJustRun ? Math.max(expiry, inMinutes(60)) : expiry;
    },
    run: eraseExpiredPages,
  },
  migration: {
    pool: 'upkeep',
    dueAt: async () => ((await hasRecords('unmigrated')) ? 0 : undefined),
    async run() {
      await callOffscreen('splitOldCopies');
      await planChore('index');
    },
  },
  previews: { pool: 'idle', dueAt: async () => nextPreviewAt(), run: drawWaitingPreviews },
  thinning: {
    pool: 'idle',
    // The first hour lets a user take the choice back before anything is deleted.
    dueAt: async (hasJustRun) =>
      (await loadAutomatic()).thinAfterDays === undefined ? undefined : inMinutes(hasJustRun ? 24 * 60 : 60),
    async run() {
      const { thinAfterDays } = await loadAutomatic();
      if (thinAfterDays !== undefined) await thinVersions(thinAfterDays);
    },
  },
  folders: {
    pool: 'idle',
    dueAt: async () => ((await foldersToRead()).length > 0 ? inMinutes(10) : undefined),
    run: readFolders,
  },
};

export const CHORE_NAMES = Object.keys(CHORES) as Chore[];

/** For chores that may have got work, or lost it. Never rejects: the library works without them. */
export async function planChore(...chores: Chore[]): Promise<void> {
  await Promise.all(chores.map((chore) => plan(chore, false))).catch(console.error);
  advance();
}

async function plan(chore: Chore, hasJustRun: boolean): Promise<void> {
  const routine = CHORES[chore];
  await keepWaiting({ kind: 'chore', chore, pool: routine.pool }, await routine.dueAt(hasJustRun));
}

export async function doChore(task: Task<'chore'>): Promise<void> {
  await CHORES[task.chore].run();
  await finishTask(task);
  await plan(task.chore, true);
}
