import { isComplete, type Problem } from '../../model/archive/problem.ts';
import type { Version } from '../../model/library/library-page.ts';
import { announce } from '../changes.ts';
import { write } from '../database.ts';
import { pageBy, putPage } from './pages.ts';
import { withVersions } from './rank-versions.ts';

/** The user says that a save which looks like a stand-in is the page. The suspicion stays on record as a note. */
export function acceptVersion(id: number): Promise<void> {
  return write(['pages', 'details'], async (stores) => {
    const [page, details] = await Promise.all([pageBy(stores, 'version', id), stores.details.get(id)]);
    if (!page || !details) return;
    const problems = details.problems.map((problem): Problem =>
      problem.standIn ? { ...problem, weight: 'note' } : problem,
    );
    await stores.details.put({ ...details, problems }, id);
    const status = isComplete(problems) ? 'saved' : 'incomplete';
    const versions = page.versions.map((save): Version =>
      save.id === id ? { ...save, status, standIn: undefined, isAccepted: true } : save,
    );
    await putPage(stores, await withVersions(stores, page, versions));
    announce('pages', [page.id]);
  });
}
