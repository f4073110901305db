import { addressKey, type Page, type PageHead } from '../../model/library/library-page.ts';
import { withTags } from '../../model/library/tags.ts';
import { announce } from '../changes.ts';
import type { Writable } from '../schema.ts';

/**
 * Decides which page lists a save when a bookmark's address redirects. If the page has only moved, the bookmark moves
 * to the new address. Any other target may be a sign-in form or a front page to which many bookmarks lead, so the
 * version is listed under the bookmark's own address.
 */
export async function headOfRedirected(
  stores: Writable<'pages'>,
  head: PageHead,
  asked: Page | undefined,
): Promise<PageHead> {
  if (!asked || asked.url === head.url) return head;
  if (asked.versions.some(({ meta }) => addressKey(meta.url) !== head.url)) return head;
  if (asked.versions.length > 0 || lastSegmentOf(asked.url) !== lastSegmentOf(head.url))
    return { ...head, url: asked.url };
  await stores.pages.delete(asked.id);
  announce('pages', [asked.id]);
  return {
    ...asked,
    url: head.url,
    addresses: [...new Set([...head.addresses, ...asked.addresses])],
    tags: withTags(asked.tags, head.tags),
    deletedAt: undefined,
  };
}

/** What stays of an address when a site changes its scheme, host or folders. */
function lastSegmentOf(url: string): string {
  const { pathname = '', search = '' } = URL.parse(url) ?? {};
  const name = pathname.split('/').findLast(Boolean) ?? '';
  return name.replace(/\.\w+$/, '') + search;
}
