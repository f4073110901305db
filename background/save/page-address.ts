import { fragmentOf, withoutFragment } from '../../src/model/address/fragment.ts';
import type { Markup } from '../../src/model/save.ts';
import type { Pdf } from '../../src/model/archive/pdf.ts';
import type { Snapshot } from '../../src/model/archive/snapshot.ts';
import { untilAborted } from '../../src/model/until-aborted.ts';
import { addressInTab } from '../../src/platform/tab-address.ts';
import { hasPageAt } from '../../src/store/library/bookmarks.ts';
import { callOffscreen } from '../offscreen-document.ts';
import type { SaveContext } from './save-context.ts';

interface Arrived {
  page: Snapshot | Markup | Pdf;
  tabId?: number;
}

/** The address that was asked for, without its fragment if that only scrolls on the page that came. */
export async function addressOf({ page, tabId }: Arrived, { order, deadline }: SaveContext): Promise<string> {
  const { source } = order.request;
  if ('file' in source && source.address) return source.address;
  // Not the tab's own address, into which the page may have copied a password. A snapshot's has none.
  const asked = 'url' in source ? source.url : page.url;
  const fragment = fragmentOf(asked);
  if (!fragment) return asked;
  // A bookmark of one section stays a page of its own, and gets its copy.
  const isBookmark =
    order.isListed && 'url' in source && (await untilAborted(hasPageAt(asked), deadline.due).catch(() => false));
  if (isBookmark) return asked;
  if ('pdf' in page) return withoutFragment(asked);
  if (!('html' in page)) return tabId === undefined ? asked : addressInTab(tabId, asked, { signal: deadline.overdue });
  const scrolls = await untilAborted(callOffscreen('onlyScrolls', { html: page.html, fragment }), deadline.overdue);
  return scrolls ? withoutFragment(asked) : asked;
}
