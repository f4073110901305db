import { withProblems } from '../../export/with-problems.ts';
import { isComplete, withStandInAccepted } from '../../model/archive/problem.ts';
import type { Version } from '../../model/library/library-page.ts';
import type { Task } from '../../model/tasks/task.ts';
import { announce } from '../changes.ts';
import { write } from '../database.ts';
import { putTasks, tasksBy } from '../tasks/tasks.ts';
import { loadOutline, putArchive } from './archives.ts';
import { pageBy, putPage } from './pages.ts';
import { withVersions } from './rank-versions.ts';

/** The user says that a save which looks like a stand-in is the page. Its file and its row in the queue follow. */
export async function acceptVersion(id: number): Promise<void> {
  const outline = await loadOutline(id);
  if (!outline) return;
  const problems = withStandInAccepted(outline.details.problems);
  const record = await withProblems(outline.record, problems);
  await write(['pages', 'archives', 'details', 'content', 'tasks'], async (stores) => {
    const page = await pageBy(stores, 'version', id);
    if (!page) return;
    await putArchive(stores, { record, details: { ...outline.details, problems }, content: new Map() }, id);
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
