/** The table of tasks: reading it, adding to it and taking from it. */
import { covers, joinSaves, type NewTask, newTask, placeOf } from '../../model/tasks/new-task.ts';
import {
  type SaveTaskRequest,
  type Task,
  type TaskKind,
  type TaskRequest,
  TaskSchema,
} from '../../model/tasks/task.ts';
import { announce } from '../changes.ts';
import { intact, read, type Records, sortOut, startingWith, write } from '../database.ts';
import { ARCHIVE_STORES, type ArchiveStores, releaseArchive } from '../library/archives.ts';
import type { Readable, Stores, Writable } from '../schema.ts';

type Index = keyof Stores['tasks']['indexes'];

/** A transaction shuts out the runner, so a long list is added in several. */
const ADDED_AT_ONCE = 1000;

export const AFRESH = { status: 'waiting', attempts: 0, dueAt: 0, failure: undefined } as const;

/** The tasks of one kind with these ids that still exist, or all of them in the order that they were added. */
export async function loadTasks<Kind extends TaskKind>(kind: Kind, ids?: number[]): Promise<Records<Task<Kind>>> {
  const loaded = await read(['tasks'], ({ tasks }) =>
    ids ? Promise.all(ids.map((id) => tasks.get(id))) : tasks.index('kind').getAll(kind),
  );
  const ofKind = loaded.filter((task) => task?.kind === kind);
  return sortOut(TaskSchema, ofKind) as Records<Task<Kind>>;
}

export async function tasksBy(
  { tasks }: Readable<'tasks'>,
  index: Index,
  key: IDBKeyRange | IDBValidKey,
): Promise<Task[]> {
  return intact(TaskSchema, await tasks.index(index).getAll(key));
}

export async function tasksWithIds({ tasks }: Readable<'tasks'>, ids: number[]): Promise<Task[]> {
  return intact(TaskSchema, await Promise.all(ids.map((id) => tasks.get(id))));
}

/** The latest save of each chapter of a series, by its address. */
export async function chapterSaves(seriesId: string): Promise<Map<string, Task<'save'>>> {
  const found = await read(['tasks'], (stores) => tasksBy(stores, 'series', startingWith(seriesId)));
  const saves = found.filter((task) => task.kind === 'save').sort((one, other) => one.id - other.id);
  return new Map(saves.map((save) => [save.url, save]));
}

export async function latestSave(request: SaveTaskRequest): Promise<Task<'save'> | undefined> {
  const { subject } = placeOf({ ...request, kind: 'save' });
  return (await read(['tasks'], (stores) => tasksBy(stores, 'subject', subject))).at(-1) as Task<'save'> | undefined;
}

export async function putTasks({ tasks }: Writable<'tasks'>, changed: (NewTask | Task)[]): Promise<number[]> {
  const ids = await Promise.all(changed.map((task) => tasks.put(task)));
  if (ids.length > 0) announce('tasks', ids);
  return ids;
}

/** With the archives that only they held. One that is running loses its lease. */
export async function dropTasks(stores: ArchiveStores, dropped: Task[]): Promise<void> {
  if (dropped.length === 0) return;
  const ids = dropped.map(({ id }) => id);
  await Promise.all(ids.map((id) => stores.tasks.delete(id)));
  for (const { archiveId } of dropped) await releaseArchive(stores, archiveId);
  announce('tasks', ids);
}

export function removeTasks(ids: number[]): Promise<void> {
  return write(ARCHIVE_STORES, async (stores) => dropTasks(stores, await tasksWithIds(stores, ids)));
}

/** Each request takes the place of the task with its subject. Gives the new tasks. */
export async function replaceTasks(stores: ArchiveStores, requests: TaskRequest[]): Promise<Task[]> {
  const fresh = requests.map(newTask);
  const earlier = await Promise.all(fresh.map(({ subject }) => tasksBy(stores, 'subject', subject)));
  const ids = await putTasks(stores, fresh);
  await dropTasks(stores, earlier.flat());
  return fresh.map((task, place) => ({ ...task, id: ids[place] }) as Task);
}

/** A request for an address that is waiting or has failed joins that save. Gives how many addresses were not waiting yet. */
export async function addSaves(requests: SaveTaskRequest[]): Promise<number> {
  let added = 0;
  for (let start = 0; start < requests.length; start += ADDED_AT_ONCE) {
    const some = requests.slice(start, start + ADDED_AT_ONCE);
    added += await write(['tasks'], (stores) => putSaves(stores, some));
  }
  return added;
}

export async function putSaves(stores: Writable<'tasks'>, requests: SaveTaskRequest[]): Promise<number> {
  type Save = Extract<NewTask, { kind: 'save' }>;
  const fresh = requests.map((request) => newTask({ ...request, kind: 'save' }) as Save);
  let joined = 0;
  const put = async (ofSubject: Save[]): Promise<Save[]> => {
    const request = ofSubject.reduce(joinSaves);
    const listed = (await tasksBy(stores, 'subject', request.subject)) as Task<'save'>[];
    const [waiting, running, failed] = ['waiting', 'running', 'failed'].map((wanted) =>
      listed.find(({ status }) => status === wanted),
    );
    if (waiting) {
      joined++;
      return [joinSaves(waiting, request)];
    }
    if (running && covers(running, request)) return [];
    return [failed ? { ...joinSaves(failed, request), ...AFRESH } : request];
  };
  const saves = (await Promise.all(Array.from(Map.groupBy(fresh, ({ subject }) => subject).values(), put))).flat();
  await putTasks(stores, saves);
  return saves.length - joined;
}

/** Makes sure that a task of this subject is waiting, or with no time that none is. One that waits keeps its time. */
export function keepWaiting(request: TaskRequest, dueAt: number | undefined): Promise<void> {
  return write(['tasks'], async (stores) => {
    const task = newTask({ ...request, dueAt });
    const waiting = (await tasksBy(stores, 'subject', task.subject)).find(({ status }) => status === 'waiting');
    if (waiting && dueAt === undefined) await stores.tasks.delete(waiting.id);
    if (!waiting && dueAt !== undefined) await stores.tasks.add(task);
  });
}
