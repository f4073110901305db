/** Claims tasks as a worker does. */
import type { Task } from '../model/tasks/task.ts';
import { database } from '../store/database.ts';
import { claimTasks } from '../store/tasks/claim.ts';

export const NOW = 1_000_000;

/** Clearing it is the end of the worker. */
export const held = new Map<string, Task | undefined>();

export async function claim(now = NOW): Promise<Task[]> {
  // The work on a task ends with its lease.
  for (const [lease, task] of held)
    if ((await (await database()).get('tasks', task?.id ?? 0))?.lease !== lease) held.delete(lease);
  const { started } = await claimTasks(undefined, held, now);
  for (const task of started) held.set(task.lease ?? '', task);
  return started;
}
