import { excerptOf } from '../../src/model/automatic/excerpt.ts';
import type { Job } from '../../src/model/job.ts';
import type { Finding, News, Watch } from '../../src/model/automatic/watch.ts';
import { comparisonChannel } from '../../src/platform/comparison-channel.ts';
import { loadArchive } from '../../src/store/library/archives.ts';
import { withOffscreen } from '../offscreen-document.ts';
import type { Compared } from '../save/compare-with-last.ts';
import { save, type SaveControl } from '../save/save.ts';

const EXCERPTS = 3;

export async function lookAtPage(watch: Watch, job: Job, control: SaveControl): Promise<Finding> {
  // An attempt that was cut off has kept its version already.
  if (job.versionId !== undefined) return findingOf(watch, job.versionId, await compareKept(watch, job.versionId));
  const outcome = await save(
    {
      source: { url: watch.url },
      mode: 'page',
      format: 'html',
      destination: 'chosen',
      unattended: true,
      automatic: 'watch',
      inLibrary: true,
      ifChanged: { since: watch.versionId },
    },
    control,
  );
  if ('failure' in outcome) return { failure: outcome.failure };
  const { meta, listed, compared } = outcome.copy;
  return { ...findingOf(watch, listed?.version.id, compared), title: meta.title };
}

/** The first look only sees where things stand: a copy from the user's own tab may differ from it in many ways. */
function findingOf(watch: Watch, keptId: number | undefined, compared: Compared | undefined): Finding {
  const isNews = keptId !== undefined && watch.versionId !== undefined && compared && compared.changes.length > 0;
  return { versionId: keptId ?? compared?.since, news: isNews ? newsOf(compared, keptId) : undefined };
}

function newsOf({ since, changes }: Compared, to: number): News {
  return {
    kind: 'changed',
    from: since,
    to,
    changes: changes.slice(0, EXCERPTS).map(excerptOf),
    count: changes.length,
  };
}

async function compareKept({ versionId: since }: Watch, keptId: number): Promise<Compared | undefined> {
  if (since === undefined) return undefined;
  const [before, after] = await Promise.all([loadArchive(since), loadArchive(keptId)]);
  if (!before || !after) return undefined;
  return withOffscreen(async (ready) => {
    await ready;
    return { since, changes: await comparisonChannel.call('changes', { before, after }) };
  });
}
