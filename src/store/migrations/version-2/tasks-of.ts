/** The work that version 2 kept in four stores, as tasks. */
import * as v from 'valibot';
import type { Format } from '../../../model/archive/archive.ts';
import { isComplete } from '../../../model/archive/problem.ts';
import type { Trigger } from '../../../model/automatic/trigger.ts';
import type { Failure } from '../../../model/failure.ts';
import type { FileMarks } from '../../../model/marks/marks.ts';
import { isFileFault, isFirm, type Pause } from '../../../model/tasks/back-off.ts';
import { destinationLane, newTask } from '../../../model/tasks/new-task.ts';
import type { Task, TaskRequest } from '../../../model/tasks/task.ts';

interface OldJob extends Omit<Task<'save'>, 'status'> {
  status: 'backlog' | 'pending' | 'running' | 'saved' | 'incomplete' | 'failed' | 'cancelled';
  format?: Format;
  automatic?: Trigger;
  libraryOnly?: boolean;
  watchId?: number;
  /** From here on, the job had only its file to write. */
  copy?: { id: number; storedAt: number; marks?: FileMarks };
  writing?: string;
  /** Version 1's name for `versionId`. */
  pageId?: number;
}

interface OldDelivery extends Task<'deliver'> {
  /** Added without asking, and so not sent. */
  marks?: FileMarks;
  cargo: Task<'deliver'>['cargo'] & { archiveId?: number };
}

export interface OldWork {
  jobs: OldJob[];
  deliveries: OldDelivery[];
  batches: { seriesId: string }[];
  watches: { id: number; url: string; dueAt: number; versionId?: number }[];
  destinations: { id: string; takesSaves?: boolean }[];
}

export interface Migrated {
  task: object;
  pause?: Omit<Pause, 'taskId'>;
}

const AddressedSchema = v.object({ url: v.string() });
const LoadedSchema = v.object({ cargo: v.object({}) });
const OPEN = ['backlog', 'pending', 'running'];

export function tasksOf({ jobs, deliveries, batches, watches, destinations }: OldWork): Migrated[] {
  const saves = jobs.filter(({ watchId }) => watchId === undefined);
  const isDownloadsTicked = destinations.find(({ id }) => id === 'downloads')?.takesSaves ?? true;
  const looking = new Set(jobs.filter(({ status }) => OPEN.includes(status)).map(({ watchId }) => watchId));
  const triggerOf = (id: string): Trigger | undefined => saves.findLast(({ seriesId }) => seriesId === id)?.automatic;
  const requests: TaskRequest[] = [
    ...batches.map(({ seriesId }) => ({ kind: 'assemble' as const, seriesId, trigger: triggerOf(seriesId) })),
    ...watches.map(({ id, url, dueAt, versionId }) => ({
      kind: 'look' as const,
      watchId: id,
      archiveId: versionId,
      url,
      dueAt: looking.has(id) ? 0 : dueAt,
    })),
  ];
  // The saves come first, since they keep their ids.
  const tasks = [
    ...saves.map(saveOf),
    ...saves.flatMap((job) => downloadOf(job, isDownloadsTicked) ?? []),
    ...requests.map(newTask),
  ];
  return [
    ...tasks.map((task) => ({ task })),
    ...deliveries.map((old) => ({ task: deliveryOf(old), pause: pauseOf(old) })),
  ];
}

/** A record that cannot be read is kept, so that it goes on being reported. */
function saveOf(job: OldJob): object {
  if (!v.is(AddressedSchema, job)) return { ...(job as object), kind: 'save' };
  const { status, format = 'html', automatic, libraryOnly, copy, writing: _, lease: _lease, pageId, ...same } = job;
  const listedFor = libraryOnly ? 'library' : 'background';
  const task = newTask({
    ...same,
    kind: 'save',
    purpose: same.seriesId ? 'chapter' : listedFor,
    pool: status === 'backlog' || (libraryOnly && same.attempts > 0) ? 'bookmarks' : 'pages',
    formats: libraryOnly ? [] : [format],
    trigger: automatic,
    versionId: same.versionId ?? pageId,
    archiveId: same.seriesId ? copy?.id : undefined,
  });
  if (copy && !isRefused(job))
    return { ...task, status: isComplete(same.problems ?? []) ? 'saved' : 'incomplete', failure: undefined };
  return OPEN.includes(status) ? { ...task, dueAt: status === 'running' ? 0 : task.dueAt } : { ...task, status };
}

/** The user cancelled its download, and the library has the copy. */
function isRefused({ status, seriesId, versionId, pageId }: OldJob): boolean {
  return status === 'cancelled' && !seriesId && (versionId ?? pageId) !== undefined;
}

function downloadOf(job: OldJob, isDownloadsTicked: boolean): object | undefined {
  const { id, url, title = url, copy, format = 'html', writing, status, versionId = job.pageId } = job;
  const isOwed = !job.seriesId && !job.automatic && !job.libraryOnly && (versionId === undefined || isDownloadsTicked);
  if (!copy || !isOwed || isRefused(job)) return undefined;
  const cargo = { kind: 'page', format, marks: copy.marks } as const;
  const about = { title, cargo, writing, addedAt: copy.storedAt, archiveId: copy.id, saveId: id };
  const task = { ...newTask({ kind: 'deliver', destinationId: 'downloads', ...about }), attempts: 1 };
  const failure: Failure = job.failure ?? { code: 'cancelled' };
  return OPEN.includes(status) ? task : { ...task, status: 'failed', failure, dueAt: copy.storedAt };
}

function deliveryOf(delivery: OldDelivery): object {
  const { id: _, marks: _marks, ...same } = delivery;
  if (!v.is(LoadedSchema, same)) return { ...(same as object), kind: 'deliver' };
  const { archiveId, ...cargo } = same.cargo;
  const task = newTask({ ...same, kind: 'deliver', cargo, archiveId, dueAt: same.failure ? same.addedAt : 0 });
  return same.failure && isFileFault(same.failure) ? { ...task, status: 'failed' } : task;
}

/** A server that has refused the password must not be asked again at once. */
function pauseOf({ destinationId, failure, dueAt }: OldDelivery): Migrated['pause'] {
  return failure && isFirm(failure)
    ? { lane: destinationLane(destinationId), until: dueAt, failures: 1, isFirm: true }
    : undefined;
}
