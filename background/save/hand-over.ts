import { type Failure, failureFrom } from '../../src/model/failure.ts';
import type { WrittenFile } from '../../src/model/save.ts';
import { untilAborted } from '../../src/model/until-aborted.ts';
import { downloadAttended, downloadWritten, type Receipt } from '../deliver/downloads/download-copy.ts';
import { writeFile } from '../deliver/write-file.ts';
import { advance, withLease } from '../queue/runner.ts';
import { type Copy, keepCopy, type KeepControl } from './keep-copy.ts';
import type { LoadedPage } from './load-page.ts';
import { filesOwed, type OwedFile } from './owed-files.ts';

/** A copy may be kept although its file has failed. */
export type Outcome = { copy: Copy; receipt?: Receipt } | { failure: Failure; copy?: Copy };

/** Keeps a copy, and downloads the files that cannot be left to the runner. Rejects if there is neither copy nor file. */
export async function handOver(made: Copy, page: LoadedPage, control: KeepControl): Promise<Outcome> {
  const { overdue, cancel } = control;
  const {
    request,
    plan: { settings },
    profile,
  } = page.order;
  const options = { settings, profile, cancel, isAttended: request.purpose === 'button' };
  const owed = await untilAborted(filesOwed(page, made.meta), overdue);
  const write = ({ format, marks }: OwedFile): Promise<WrittenFile> =>
    untilAborted(writeFile(made.packed, format, settings, marks), overdue);
  // The file that the user is waiting for is written while the archive is being kept.
  const writing = owed.awaited && write(owed.awaited);
  writing?.catch(() => undefined);

  async function download({ kept }: Copy): Promise<Receipt[]> {
    if (!kept) return Array.fromAsync(owed.ifUnstored, (file) => downloadWritten(writing ?? write(file), options));
    if (kept.deliveries.some(({ status }) => status === 'waiting')) advance();
    const task = kept.deliveries.find(({ status }) => status === 'running');
    return task && writing ? [await downloadAttended(task, writing, options)] : [];
  }

  return withLease(async (lease) => {
    const copy = await keepCopy(made, page, owed, { ...control, lease });
    try {
      const receipts = await download(copy);
      const problems = [...copy.problems, ...receipts.flatMap((receipt) => receipt.problems)];
      return { copy: { ...copy, problems }, receipt: receipts[0] };
    } catch (error) {
      return { copy, failure: failureFrom(error) };
    }
  });
}
