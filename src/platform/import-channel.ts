import type { Effect } from '../model/library/imported.ts';
import type { SaveMode } from '../model/rules/plan.ts';
import type { FileSource } from '../model/save.ts';
import { defineChannel } from './channel.ts';

/** From the page that reads the files to the worker. */
export const importChannel = defineChannel<{
  /** Cleans a page like any save, and lists it under that mode. */
  keepPage(page: { source: FileSource; mode: SaveMode }): Effect & { isComplete: boolean };
  /** Starts on the tasks that were added to the database. */
  startFetching(): void;
}>('import');
