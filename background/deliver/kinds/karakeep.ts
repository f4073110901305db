/** https://docs.karakeep.app/api/karakeep-api */
import * as v from 'valibot';
import { encodePath, formOf, jsonOf, signedIn } from '../ask-server.ts';
import type { Connect, PageParcel } from '../destination.ts';
import { isAmong, pageFile } from '../archive-uploads.ts';

/**
 * By default Karakeep drops the file of an address that it has, and still answers with success. With plain `append` it
 * goes on showing and searching the old text. Its "recrawl" reads the newest upload, not the site.
 */
const UPLOAD = 'api/v1/bookmarks/singlefile?ifexists=append-recrawl';

const CheckSchema = v.object({ bookmarkId: v.nullable(v.string()) });
const BookmarkSchema = v.object({ assets: v.array(v.object({ id: v.string(), assetType: v.string() })) });
const RefusalSchema = v.object({ success: v.literal(false) });

export const connectTo: Connect = (connection) => {
  const ask = signedIn(connection, `Bearer ${connection.secret}`);

  async function isThere({ meta: { url }, file }: PageParcel): Promise<boolean> {
    const check = await ask(`api/v1/bookmarks/check-url?${new URLSearchParams({ url })}`);
    // An older release has no way to look.
    if (check.status === 404) return false;
    const { bookmarkId } = await jsonOf(check, CheckSchema);
    if (bookmarkId === null) return false;
    const { assets } = await jsonOf(await ask(`api/v1/bookmarks/${encodePath(bookmarkId)}`), BookmarkSchema);
    const uploads = assets.filter(({ assetType }) => assetType === 'precrawledArchive');
    const paths = uploads.map(({ id }) => `api/v1/assets/${encodePath(id)}`);
    return isAmong(file, paths, ask);
  }

  return {
    // Karakeep checks the key and its scopes first, so a complaint about the empty form shows that they are good.
    async test() {
      await jsonOf(await ask(UPLOAD, { method: 'POST', body: formOf({ url: '' }) }), RefusalSchema, [400]);
    },
    async send(parcel) {
      if (parcel.mayBeSent && (await isThere(parcel))) return;
      const body = formOf({ url: parcel.meta.url, file: pageFile(parcel) });
      await jsonOf(await ask(UPLOAD, { method: 'POST', body }), v.object({ id: v.string() }), [200, 201]);
    },
  };
};
