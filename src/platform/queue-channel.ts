import type { SaveProgress } from '../model/save.ts';
import type { SaveTaskRequest } from '../model/tasks/task.ts';
import { defineChannel } from './channel.ts';

/** From the extension's pages to the worker. They read the tasks from the database themselves. */
export const queueChannel = defineChannel<{
  /** Gives how many were not in the queue already. */
  add(requests: SaveTaskRequest[]): number;
  /** Gives how many tabs can be saved. */
  addTabs(tabIds: number[]): number;
  /** Without ids: every save that has not ended. */
  cancel(ids: number[] | undefined): void;
  /** Without ids: every save that failed. */
  retry(ids: number[] | undefined): void;
  setPaused(paused: boolean): void;
  /** For each running save, by its id. */
  progress(): [number, SaveProgress][];
}>('queue');
