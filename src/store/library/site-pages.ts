import { fileOf } from '../../export/packed-file.ts';
import { addressKey, isInLibrary, listedVersions, newestFirst } from '../../model/library/library-page.ts';
import { covering, siteOf } from '../../model/address/site.ts';
import { loadArchive } from './archives.ts';
import { loadPages } from './pages.ts';

/** The newest whole copies of the other pages that a rule for this page's site would cover. */
export async function* otherPagesOfSite(
  url: string,
  most: number,
): AsyncGenerator<{ title: string; url: string; html: string }> {
  const site = siteOf(url) ?? '';
  const seen = new Set([addressKey(url)]);
  const pages = (await loadPages()).intact.filter(isInLibrary);
  for (const { id, mode, meta } of pages.flatMap(listedVersions).sort(newestFirst)) {
    if (seen.size > most) return;
    if (mode !== 'page' || meta.type || seen.has(addressKey(meta.url)) || !covering(meta.url)(site)) continue;
    seen.add(addressKey(meta.url));
    const packed = await loadArchive(id).catch(() => undefined);
    if (packed) yield { title: meta.title, url: meta.url, html: await (await fileOf(packed)).file.text() };
  }
}
