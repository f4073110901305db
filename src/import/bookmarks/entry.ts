import type { Credits } from '../../archive/article/masthead.ts';
import { collapseSpace } from '../../extract/text.ts';
import { parseUrlList } from '../../extract/url-list.ts';
import { isWebUrl } from '../../fetch/addresses.ts';
import type { Bookmark, MarkedPassage } from '../../model/library/bookmark.ts';
import { withoutCredentials } from '../../model/address/credentials.ts';
import type { Refusal } from '../../model/library/imported.ts';
import { type DateOrder, timeOf } from './time-of.ts';

/** One entry of an export, as it is written there. */
export interface Entry {
  address: string;
  title: string;
  tags?: string[];
  /** The user's own, without those that the browser or service has for everyone. */
  folders?: string[];
  notes?: string[];
  passages?: MarkedPassage[];
  time?: string;
  dateOrder?: DateOrder;
  /** The markup of the page's text, as a read-later service kept it. */
  article?: string;
  /** What that service knew about the article. */
  credits?: Credits;
  /** What Omnivore calls the files that hold the entry's article and highlights. */
  slug?: string;
  /** Why the entry could not be read. */
  fault?: Refusal;
}

/** linkding writes its own states among the tags. */
const STATE_TAG = /^linkding:/;
const NO_DATE = /^(0|null)?$/;

/** Gives the reason instead, where the entry cannot be a bookmark. */
export function bookmarkOf(entry: Entry): (Bookmark & { isDateUnread: boolean }) | Refusal {
  const { address, tags = [], folders = [], notes = [], passages = [], time = '', fault } = entry;
  if (fault) return fault;
  const url = URL.parse(address) ?? URL.parse(parseUrlList(address).urls[0] ?? '');
  if (!url) return 'no-address';
  if (!isWebUrl(url)) return 'not-web';
  const title = collapseSpace(entry.title);
  // A folder gives one tag, even where its name has a comma.
  const folderTags = folders.map((name) => collapseSpace(name.replaceAll(',', ' ')));
  const added = timeOf(time.trim(), entry.dateOrder);
  return {
    url: withoutCredentials(url.href),
    title: title === address.trim() ? '' : title,
    tags: [...tags, ...folderTags].flatMap(tagsIn).filter((tag) => !STATE_TAG.test(tag)),
    notes: [...new Set(notes.map((note) => note.replace(/\r\n?/g, '\n').trim()).filter(Boolean))],
    passages: passages.map(({ quote, note }) => ({ quote: collapseSpace(quote), note })).filter(({ quote }) => quote),
    added,
    isDateUnread: added === undefined && !NO_DATE.test(time.trim()),
  };
}

/** A comma sets tags apart wherever they are typed or exported, so no tag can hold one. */
function tagsIn(written: string): string[] {
  return written.normalize().split(',').map(collapseSpace).filter(Boolean);
}
