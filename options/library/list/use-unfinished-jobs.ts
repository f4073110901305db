import { useMemo } from 'preact/hooks';
import { isOpen, type Job } from '../../../src/model/job.ts';
import { addressKey } from '../../../src/model/library/library-page.ts';
import type { Records } from '../../../src/store/database.ts';
import { loadJobs } from '../../../src/store/jobs.ts';
import { useRecords } from '../../../src/ui/use-records.ts';

const loadNothing = (): Promise<Records<Job>> => Promise.resolve({ intact: [], damaged: [] });

/** The latest job that is waiting or has failed for each address, which tells why a page has no version. */
export function useUnfinishedJobs(isNeeded: boolean): Map<string, Job> {
  const { records } = useRecords('jobs', isNeeded ? loadJobs : loadNothing);
  return useMemo(() => {
    const jobs = records?.filter((job) => isOpen(job) || job.status === 'failed');
    return new Map(jobs?.map((job) => [addressKey(job.url), job]));
  }, [records]);
}
