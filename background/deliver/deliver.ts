import { failureFrom } from '../../src/model/failure.ts';
import type { Job } from '../../src/model/job.ts';
import type { Delivery, WrittenFile } from '../../src/model/save.ts';
import type { Settings } from '../../src/model/rules/settings.ts';
import { loadJobs } from '../../src/store/jobs.ts';
import { failJob, removeJob, reserveName } from '../../src/store/leases.ts';
import { holdingLease } from '../holding-lease.ts';
import type { Profile } from '../network/profile.ts';
import { type Downloaded, downloadFile } from './download-file.ts';
import { type DownloadClaim, downloadOnce } from './download-once.ts';

export interface DeliveryContext {
  settings: Settings;
  cancel?: AbortSignal;
  profile?: Profile;
  /** For a save from the queue: its job, as it was when claimed. The queue ends that job. */
  claimed?: Job;
  /** For an archive that has just been stored: the job that holds it until its file is written. */
  holder?: Job;
}

export type Receipt = WrittenFile & Partial<Downloaded>;

/** Takes a file to where its order wants it. A caller that takes it itself finds it in the receipt. */
export async function deliver(
  writing: Promise<WrittenFile>,
  { destination, unattended }: Delivery,
  { settings, cancel, profile, claimed, holder }: DeliveryContext,
): Promise<Receipt> {
  if (destination !== 'downloads') return writing;
  if (claimed) {
    const written = await writing;
    const claim = claimOf(holder ?? claimed, claimed.copy !== undefined);
    return { ...written, path: await downloadOnce(claim, written, cancel) };
  }
  const download = async (): Promise<Receipt> => {
    const written = await writing;
    const options = { ask: asksWhere(settings, unattended), profile, cancel, tag: holder && tagOf(holder) };
    return { ...written, ...(await downloadFile(written.file, written.fileName, options)) };
  };
  return holder ? downloadForJob(holder, download) : download();
}

/** Nothing leaves it to the browser's own setting. */
function asksWhere({ askWhereToSave }: Settings, unattended = false): boolean | undefined {
  if (unattended) return false;
  return askWhereToSave ? true : undefined;
}

function tagOf({ id, copy }: Job): string {
  return `job-${id}-${copy?.storedAt}`;
}

function claimOf(job: Job, mayBeWritten: boolean): DownloadClaim {
  return {
    tag: tagOf(job),
    since: job.copy?.storedAt ?? 0,
    mayBeWritten,
    // Read again, since another job may have found the name free, and taken it over.
    reservedName: async () => (await loadJobs([job.id])).intact[0]?.writing,
    reserve: async (name) => (await reserveName(job, name)) !== undefined,
  };
}

/** A job that was made only to hold an archive goes once the file is written. Otherwise it stays, to be tried again. */
async function downloadForJob(job: Job, download: () => Promise<Receipt>): Promise<Receipt> {
  try {
    const receipt = await holdingLease(job, download);
    await removeJob(job.id).catch(console.error);
    return receipt;
  } catch (error) {
    await failJob(job, failureFrom(error)).catch(console.error);
    throw error;
  }
}
