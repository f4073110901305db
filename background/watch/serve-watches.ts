import browser from 'webextension-polyfill';
import { withoutCredentials } from '../../src/model/address/credentials.ts';
import type { TypedAddress } from '../../src/model/save.ts';
import type { WatchRequest } from '../../src/model/automatic/watch.ts';
import { watchChannel } from '../../src/platform/watch-channel.ts';
import { markRead, lookNow, removeWatches, setWatches } from '../../src/store/watches.ts';
import { showStandingBadge } from '../automatic/standing-badge.ts';
import { workingAddress } from '../network/working-address.ts';
import { advance } from '../queue/runner.ts';
import { openNoticesOnClick } from './notices.ts';

export function serveWatches(): void {
  watchChannel.serve({
    set: async (requests) =>
      setWatches(await Promise.all(requests.map(withLastingAddress)))
        .then(advance)
        .then(showStandingBadge),
    remove: (ids) => removeWatches(ids).then(advance).then(showStandingBadge),
    lookNow: (id) => lookNow(id).then(advance),
    markRead: (ids) => markRead(ids).then(showStandingBadge),
  });
  browser.permissions.onAdded.addListener(openNoticesOnClick);
  openNoticesOnClick();
}

async function withLastingAddress({
  url,
  isSchemeGuessed,
  ...rest
}: WatchRequest & TypedAddress): Promise<WatchRequest> {
  return { ...rest, url: await workingAddress({ url: withoutCredentials(url), isSchemeGuessed }) };
}
