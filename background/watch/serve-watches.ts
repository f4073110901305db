import browser from 'webextension-polyfill';
import { withoutCredentials } from '../../src/model/address/credentials.ts';
import type { TypedAddress } from '../../src/model/save.ts';
import type { WatchRequest } from '../../src/model/automatic/watch.ts';
import { watchChannel } from '../../src/platform/watch-channel.ts';
import { markRead, queueLookNow, removeWatches, setWatches } from '../../src/store/watches.ts';
import { showStandingBadge } from '../automatic/standing-badge.ts';
import { workingAddress } from '../network/working-address.ts';
import { advance } from '../queue/runner.ts';
import { openNoticesOnClick } from './notices.ts';
import { WATCH_ALARM } from './schedule-looks.ts';

/** Each turn of the queue schedules the looks, so all that is needed here is to give it a turn. */
export function serveWatches(): void {
  watchChannel.serve({
    set: async (requests) => setWatches(await Promise.all(requests.map(withLastingAddress))).then(advance),
    remove: (ids) => removeWatches(ids).then(advance).then(showStandingBadge),
    lookNow: (id) => queueLookNow(id).then(advance),
    markRead: (ids) => markRead(ids).then(showStandingBadge),
  });
  browser.alarms.onAlarm.addListener(({ name }) => {
    if (name === WATCH_ALARM) advance();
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
