/** All work that goes on in the background is a task. Times are milliseconds since 1970. */
import * as v from 'valibot';
import { FORMATS } from '../archive/archive.ts';
import { ProblemSchema } from '../archive/problem.ts';
import { TRIGGERS } from '../automatic/trigger.ts';
import { codeSchema, FailureSchema } from '../failure.ts';
import { FileMarksSchema } from '../marks/marks.ts';
import { SAVE_MODES } from '../rules/plan.ts';
import { POOL_NAMES } from './pools.ts';

const StateSchema = v.object({
  id: v.number(),
  status: v.picklist(['waiting', 'running', 'saved', 'incomplete', 'failed', 'cancelled']),
  pool: v.picklist(POOL_NAMES),
  /** The host or the destination that it keeps busy. */
  lane: v.string(),
  /** Two requests with one subject ask for the same work. */
  subject: v.string(),
  dueAt: v.number(),
  /** Counted as each begins, since one that is cut off may have done its work. */
  attempts: v.number(),
  /** Only the holder of this token may change a running task. */
  lease: v.optional(v.string()),
  /** Why it failed, or why it is waiting to be tried again. */
  failure: v.optional(FailureSchema),
  /** The archive that is kept for as long as the task is. */
  archiveId: v.optional(v.number()),
});

/** Saves the page at an address. It stays on the queue's list when it has ended. */
const SaveSchema = v.object({
  kind: v.literal('save'),
  url: v.string(),
  /** It was typed without a scheme, and its `https` is a guess. */
  isSchemeGuessed: v.optional(v.boolean()),
  purpose: v.picklist(['background', 'library', 'chapter']),
  mode: v.picklist(SAVE_MODES),
  formats: v.array(v.picklist(FORMATS)),
  title: v.optional(v.string()),
  /** A tab to read instead, while it still shows this address. */
  tabId: v.optional(v.number()),
  /** The page that linked here. A public one cannot have a private address read. */
  foundOn: v.optional(v.string()),
  /** Overrides the setting and the site's rules. */
  render: v.optional(v.picklist(['auto', 'always', 'never'])),
  /** The same, for whether the library lists it. */
  recordInLibrary: v.optional(v.boolean()),
  tags: v.optional(v.array(v.string())),
  trigger: v.optional(v.picklist(TRIGGERS)),
  seriesId: v.optional(v.string()),

  problems: v.optional(v.array(ProblemSchema)),
  isChecked: v.optional(v.boolean()),
  /** Where its file went in Downloads. */
  path: v.optional(v.string()),
  /** The copy's version in the library, or why it has none. */
  versionId: v.optional(v.number()),
  unrecorded: v.optional(codeSchema()),
  unchangedSince: v.optional(v.string()),
});

const CargoSchema = v.variant('kind', [
  /** The task's archive. The marks are as they were when it was asked for, so that each attempt sends the same bytes. */
  v.object({ kind: v.literal('page'), format: v.picklist(FORMATS), marks: v.optional(FileMarksSchema) }),
  /** A file of a series, which replaces the one sent earlier. Without a file, the earlier one is removed. */
  v.object({ kind: v.literal('series-file'), name: v.string(), file: v.optional(v.blob()) }),
]);

/** Takes one file to one destination. It goes only when the file has arrived, or the user discards it. */
const DeliverSchema = v.object({
  kind: v.literal('deliver'),
  destinationId: v.string(),
  title: v.string(),
  cargo: CargoSchema,
  addedAt: v.number(),
  /** Whether the user asked for it after the save, which may have sent it already. */
  isResent: v.optional(v.boolean()),
  /** The save on the queue's list that it is the file of. */
  saveId: v.optional(v.number()),
  /** The name under which it is being downloaded, which was free just before. */
  writing: v.optional(v.string()),
});

/** Each watch has one, which is due when its next look is. It holds the archive that the look will compare with. */
const LookSchema = v.object({ kind: v.literal('look'), watchId: v.number(), url: v.string() });

/** Writes the files of a series, once none of its chapters is waiting or being saved. */
const AssembleSchema = v.object({
  kind: v.literal('assemble'),
  seriesId: v.string(),
  title: v.optional(v.string()),
  trigger: v.optional(v.picklist(TRIGGERS)),
});

const ChoreSchema = v.object({
  kind: v.literal('chore'),
  chore: v.picklist(['index', 'bin', 'migration', 'previews', 'thinning', 'folders']),
});

const WorkSchema = v.variant('kind', [SaveSchema, DeliverSchema, LookSchema, AssembleSchema, ChoreSchema]);

export const TaskSchema = v.intersect([StateSchema, WorkSchema]);

type State = v.InferOutput<typeof StateSchema>;
type Work = v.InferOutput<typeof WorkSchema>;

export type TaskKind = Work['kind'];
export type Task<Kind extends TaskKind = TaskKind> = State & Extract<Work, { kind: Kind }>;
export type TaskRequest<Kind extends TaskKind = TaskKind> = Extract<Work, { kind: Kind }> &
  Partial<Pick<State, 'pool' | 'dueAt' | 'archiveId' | 'lease'>>;
export type SaveTaskRequest = Omit<TaskRequest<'save'>, 'kind'>;
/** A series writes its own files to Downloads, and so may wait for it like a delivery. */
export type OwedTask = Task<'deliver' | 'assemble'>;
export type Chore = Task<'chore'>['chore'];

export function isOpen({ status }: Pick<Task, 'status'>): boolean {
  return status === 'waiting' || status === 'running';
}

/** Why a destination is owed these files: the fault of the one that was tried last. */
export function latestFailure(tasks: Task[]): Task['failure'] {
  const failed = tasks.filter(({ failure }) => failure);
  return failed.sort((one, other) => other.dueAt - one.dueAt)[0]?.failure;
}
