/** Downloads whose end somebody awaits: a button's, and that of a copy which no task can hold. */
import { failureFrom } from '../../../src/model/failure.ts';
import type { Settings } from '../../../src/model/rules/settings.ts';
import type { WrittenFile } from '../../../src/model/save.ts';
import { isFileFault } from '../../../src/model/tasks/back-off.ts';
import type { Task } from '../../../src/model/tasks/task.ts';
import { finishTask, releaseTask } from '../../../src/store/tasks/leases.ts';
import { attempt } from '../../queue/runner.ts';
import { type Downloaded, downloadFile, type DownloadOptions } from './download-file.ts';
import { tagOf } from './download-once.ts';

export type Receipt = WrittenFile & Downloaded;

interface Options extends Pick<DownloadOptions, 'profile' | 'cancel' | 'tag'> {
  settings: Settings;
  /** Whether somebody is there to answer a dialog. */
  isAttended: boolean;
}

export async function downloadWritten(
  writing: WrittenFile | Promise<WrittenFile>,
  { settings, isAttended, ...options }: Options,
): Promise<Receipt> {
  const written = await writing;
  const ask = isAttended && (settings.askWhereToSave || undefined);
  return { ...written, ...(await downloadFile(written.file, written.fileName, { ...options, ask })) };
}

/** The first attempt at a button's file. The user sees how it ends, so it is tried again only if it is cut off. */
export function downloadAttended(
  task: Task<'deliver'>,
  writing: Promise<WrittenFile>,
  options: Options,
): Promise<Receipt> {
  return attempt(task, async () => {
    try {
      const receipt = await downloadWritten(writing, { ...options, tag: tagOf(task) });
      await finishTask(task).catch(console.error);
      return receipt;
    } catch (error) {
      const failure = failureFrom(error);
      const isUnwanted = failure.code === 'cancelled' || isFileFault(failure);
      await (isUnwanted ? finishTask(task) : releaseTask(task, { status: 'failed', failure, dueAt: Date.now() })).catch(
        console.error,
      );
      throw error;
    }
  });
}
