import { fileOf } from '../../export/packed-file.ts';
import { isInLibrary } from '../../model/library/library-page.ts';
import { oldestFirst, shownVersion } from '../../model/library/versions.ts';
import { withoutFragment } from '../../model/address/fragment.ts';
import { covering, siteOf } from '../../model/address/site.ts';
import { loadArchive } from './archives.ts';
import { loadPages } from './pages.ts';

/** The newest whole copies of the other pages that a rule for this page's site would cover. */
export async function* otherPagesOfSite(
  url: string,
  most: number,
): AsyncGenerator<{ title: string; url: string; html: string }> {
  const site = siteOf(url) ?? '';
  const pages = (await loadPages()).intact.filter(isInLibrary);
  const others = pages
    .flatMap((page) => shownVersion(page, ['page']) ?? [])
    .filter(({ mode, meta, standIn }) => mode === 'page' && !meta.type && !standIn && covering(meta.url)(site))
    .filter(({ meta }) => withoutFragment(meta.url) !== withoutFragment(url));
  for (const { id, meta } of others.sort(oldestFirst).slice(-most).reverse()) {
    const packed = await loadArchive(id).catch(() => undefined);
    if (packed) yield { title: meta.title, url: meta.url, html: await (await fileOf(packed)).file.text() };
  }
}
