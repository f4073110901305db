import { SaveError } from '../../src/model/failure.ts';
import { isComplete } from '../../src/model/archive/problem.ts';
import { importChannel } from '../../src/platform/import-channel.ts';
import { advance } from '../queue/runner.ts';
import { save } from '../save/save.ts';

export function serveImports(): void {
  importChannel.serve({
    async keepPage(page) {
      const outcome = await save({ ...page, purpose: 'library', formats: [] });
      if ('failure' in outcome) throw new SaveError(outcome.failure);
      const { kept: { listed } = {}, problems } = outcome.copy;
      if (!listed) throw new SaveError('not-kept');
      const { pageId, isAdded, changes } = listed;
      return { pageId, addsSave: isAdded, changes, isComplete: isComplete(problems) };
    },
    startFetching: advance,
  });
}
