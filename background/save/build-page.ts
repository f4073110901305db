import { withoutFragment } from '../../src/model/address/fragment.ts';
import type { Downloader } from '../../src/model/archive/asset.ts';
import { traitsOf } from '../../src/model/archive/format-traits.ts';
import type { BuiltCopy, FileSource } from '../../src/model/save.ts';
import { pageDownloader } from '../network/page-downloader.ts';
import { lendingDownloader } from '../network/serve-downloads.ts';
import { untilAborted } from '../../src/model/until-aborted.ts';
import { callOffscreen } from '../offscreen-document.ts';
import type { LoadedPage } from './load-page.ts';
import type { SaveContext } from './save-context.ts';
import { watchedDownloads } from './watched-downloads.ts';

/** An imported page takes its assets from its own file, never from the network. */
function fromFile({ embedded, neverShown }: FileSource): Downloader {
  return ({ url }) => {
    const address = withoutFragment(url);
    return Promise.resolve(embedded?.get(address) ?? { reason: 'not-in-file', usedByPage: !neverShown?.has(address) });
  };
}

/** Has the offscreen document build and check the archive. At the deadline it is made of what has arrived. */
export async function buildPage(loaded: LoadedPage, { deadline, onProgress }: SaveContext): Promise<BuiltCopy> {
  const { page, url, order, tabId, original, visit, address, problems = [] } = loaded;
  const { plan, transport } = order;
  const { source, formats, mode } = order.request;
  const download = watchedDownloads(
    'file' in source ? fromFile(source) : pageDownloader(url, transport, tabId),
    onProgress,
  );
  onProgress({ stage: 'writing' });
  return lendingDownloader(
    (request) => download(request, deadline.due),
    async (saveId) => {
      const savedAt = 'file' in source ? source.savedAt : new Date().toISOString();
      const request = {
        saveId,
        page,
        plan,
        mode,
        savedAt,
        original,
        problems,
        visit,
        address: order.profile === 'private' ? undefined : address,
        withCover: formats.some((format) => traitsOf(format).hasCover),
      };
      try {
        return await untilAborted(callOffscreen('build', { ...request, msLeft: deadline.msLeft() }), deadline.overdue);
      } finally {
        if (deadline.overdue.aborted) void callOffscreen('cancel', saveId);
      }
    },
  );
}
