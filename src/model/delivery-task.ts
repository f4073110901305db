import * as v from 'valibot';
import { type Format, FORMATS, type PageMeta } from './archive/archive.ts';
import { type Failure, type FailureCode, FailureSchema } from './failure.ts';
import { type FileMarks, FileMarksSchema } from './marks/marks.ts';

const CargoSchema = v.variant('kind', [
  v.object({
    kind: v.literal('page'),
    archiveId: v.number(),
    format: v.picklist(FORMATS),
    /** As they were when the file was asked for, so that each attempt sends the same bytes. */
    marks: v.optional(FileMarksSchema),
  }),
  /** A file of a series, which replaces the one sent earlier. Without a file, the earlier one is removed. */
  v.object({ kind: v.literal('series-file'), name: v.string(), file: v.optional(v.blob()) }),
]);

export type Cargo = v.InferOutput<typeof CargoSchema>;

/** One file that has yet to reach one destination. Times are milliseconds since 1970. */
export const DeliveryTaskSchema = v.object({
  id: v.number(),
  destinationId: v.string(),
  title: v.string(),
  cargo: CargoSchema,
  addedAt: v.number(),
  /** Counted as each begins, since one that is cut off may have arrived. */
  attempts: v.number(),
  /** Whether the user asked for it after the save, which may have sent it already. */
  isResent: v.optional(v.boolean()),
  dueAt: v.number(),
  failure: v.optional(FailureSchema),
  /** The name under which it is being downloaded, which was free just before. */
  writing: v.optional(v.string()),
});

export type DeliveryTask = v.InferOutput<typeof DeliveryTaskSchema>;

export type DeliveryRequest = Pick<DeliveryTask, 'destinationId' | 'title' | 'cargo' | 'isResent'>;

/** Where a copy is to go, and as what. */
export interface Route {
  destinationId: string;
  format: Format;
  marks?: FileMarks;
}

export function pageDelivery(
  { destinationId, format, marks }: Route,
  archiveId: number,
  meta: PageMeta,
): DeliveryRequest {
  return { destinationId, title: meta.title || meta.url, cargo: { kind: 'page', archiveId, format, marks } };
}

/** A file that Stillpage wrote to a destination, or read from it. */
export interface KnownFile {
  destinationId: string;
  name: string;
  /** Of what was written. Absent for a file that was only read. */
  checksum?: string;
  /** The size and time that it had when it was read. */
  stamp?: string;
}

/** The fault is with this one file, so waiting does not help it, and it holds up no other. */
const FILE_FAULTS: FailureCode[] = ['file-too-large', 'file-refused', 'not-kept', 'damaged', 'no-images'];
const FIRST_PAUSE_MS = 5000;
const LONGEST_PAUSE_MS = 15 * 60_000;
/** Servers lock an account after a few wrong passwords. */
const SIGN_IN_PAUSE_MS = 6 * 3600_000;

/** Whether only the user can set it going again. */
export function isStuck({ failure }: Pick<DeliveryTask, 'failure'>): boolean {
  return failure !== undefined && FILE_FAULTS.includes(failure.code);
}

/** How long a destination is left alone after so many failed attempts. A delivery is never given up. */
export function pauseAfterAttempts(attempts: number, failure?: Failure): number {
  if (failure?.code === 'sign-in') return SIGN_IN_PAUSE_MS;
  const pause = Math.max(FIRST_PAUSE_MS * 3 ** (attempts - 1), failure?.retryAfterMs ?? 0);
  return Math.min(pause, LONGEST_PAUSE_MS);
}

/** When the destination of these tasks may be tried again. `isEager` skips all pauses but those that the server needs. */
export function pausedUntil(tasks: Pick<DeliveryTask, 'dueAt' | 'failure'>[], isEager: boolean): number {
  const pausing = tasks.filter(({ failure }) => !isEager || failure?.code === 'sign-in' || failure?.retryAfterMs);
  return pausing.reduce((latest, { dueAt }) => Math.max(latest, dueAt), 0);
}

export function latestFailure(tasks: DeliveryTask[]): Failure | undefined {
  const failed = tasks.filter(({ failure }) => failure);
  return failed.sort((one, other) => other.dueAt - one.dueAt)[0]?.failure;
}
