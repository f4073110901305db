/** Each Readeck describes its API at /docs/api. */
import * as v from 'valibot';
import { withoutFragment } from '../../../src/model/address/fragment.ts';
import { SaveError } from '../../../src/model/failure.ts';
import { expectStatus, formOf, jsonOf, signedIn } from '../ask-server.ts';
import type { Connect, PageParcel } from '../destination.ts';
import { pageFile } from '../archive-uploads.ts';

const BOOKMARKS = 'api/bookmarks';
/** An earlier release ignores the file, and fetches the address instead. */
const FIRST_RELEASE = '0.22';
const LONGEST_TITLE = 1024;

const InfoSchema = v.object({ version: v.object({ release: v.string() }) });
const BookmarksSchema = v.array(v.object({ url: v.string() }));

export const connectTo: Connect = (connection) => {
  const ask = signedIn(connection, `Bearer ${connection.secret}`);

  async function checkRelease(): Promise<void> {
    const { release } = (await jsonOf(await ask('api/info'), InfoSchema)).version;
    if (release.localeCompare(FIRST_RELEASE, 'en', { numeric: true }) < 0) throw new SaveError('old-server');
  }

  /** Readeck keeps an article and not the file, so a save is known by its address and its time. */
  async function isThere({ meta }: PageParcel): Promise<boolean> {
    const time = timeOf(meta.savedAt);
    const found = await ask(`${BOOKMARKS}?${new URLSearchParams({ range_start: time, range_end: time })}`);
    // A token may be allowed only to write.
    if (found.status === 403) return false;
    return (await jsonOf(found, BookmarksSchema)).some(({ url }) => addressOf(url) === addressOf(meta.url));
  }

  return {
    async test() {
      await checkRelease();
      expectStatus(await ask(BOOKMARKS, { method: 'POST', body: formOf({ url: '' }) }), [422]);
    },
    async send(parcel) {
      await checkRelease();
      if (parcel.mayBeSent && (await isThere(parcel))) return;
      const { title, savedAt } = parcel.meta;
      // Readeck files the upload under the address as sent, looks for it without the fragment, and then fetches the site.
      const url = withoutFragment(parcel.meta.url);
      const fields = { url, title: title.slice(0, LONGEST_TITLE), created: timeOf(savedAt), html: pageFile(parcel) };
      expectStatus(await ask(BOOKMARKS, { method: 'POST', body: formOf(fields) }), [202]);
    },
  };
};

/** In UTC, without the T and the Z: Readeck's filter would put them into lower case. */
function timeOf(savedAt: string): string {
  return new Date(savedAt).toISOString().slice(0, 19).replace('T', ' ');
}

/** Readeck lists an address unescaped. */
function addressOf(url: string): string | undefined {
  return URL.parse(withoutFragment(url))?.href;
}
