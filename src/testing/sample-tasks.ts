/** Claims tasks as a worker does. */
import { POOL_NAMES } from '../model/tasks/pools.ts';
import type { Task } from '../model/tasks/task.ts';
import { claimTasks } from '../store/tasks/claim.ts';

export const NOW = 1_000_000;

/** Clearing it is the end of the worker. */
export const held = new Set<string>();

export async function claim(now = NOW): Promise<Task[]> {
  const { started } = await claimTasks(POOL_NAMES, held, now);
  for (const { lease = '' } of started) held.add(lease);
  return started;
}
