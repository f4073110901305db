import { isComplete, withStandInAccepted } from '../../model/archive/problem.ts';
import type { Version } from '../../model/library/library-page.ts';
import type { Task } from '../../model/tasks/task.ts';
import { announce } from '../changes.ts';
import { write } from '../database.ts';
import { putTasks, tasksBy } from '../tasks/tasks.ts';
import { pageBy, putPage } from './pages.ts';
import { withVersions } from './rank-versions.ts';

/** The user says that a save which looks like a stand-in is the page. Its row in the queue follows. */
export function acceptVersion(id: number): Promise<void> {
  return write(['pages', 'details', 'tasks'], async (stores) => {
    const [page, details] = await Promise.all([pageBy(stores, 'version', id), stores.details.get(id)]);
    if (!page || !details) return;
    const problems = withStandInAccepted(details.problems);
    await stores.details.put({ ...details, problems }, id);
    const status = isComplete(problems) ? 'saved' : 'incomplete';
    const versions = page.versions.map((save): Version =>
      save.id === id ? { ...save, status, standIn: undefined, isAccepted: true } : save,
    );
    await putPage(stores, await withVersions(stores, page, versions));
    const rows = (await tasksBy(stores, 'kind', 'save')) as Task<'save'>[];
    await putTasks(stores, rows.filter(({ versionId }) => versionId === id).map(withCopyAccepted));
    announce('pages', [page.id]);
  });
}

/** A chapter has failed for being a stand-in, and now goes into its book. Any other failure is that of a file. */
function withCopyAccepted(save: Task<'save'>): Task<'save'> {
  const problems = withStandInAccepted(save.problems ?? []);
  const status = isComplete(problems) ? 'saved' : 'incomplete';
  if (save.failure?.code !== 'stand-in')
    return { ...save, problems, status: save.status === 'incomplete' ? status : save.status };
  return { ...save, problems, status, failure: undefined, archiveId: save.seriesId ? save.versionId : undefined };
}
