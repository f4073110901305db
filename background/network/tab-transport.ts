import type { Hop, Transport } from '../../src/fetch/guarded-downloader.ts';
import { untilAborted } from '../../src/model/until-aborted.ts';
import type { FrameFacts } from './frame-facts.ts';

/** The worker's requests on behalf of a tab, with the Referer of its frames. */
export function tabTransport(via: Transport, frames: FrameFacts): Transport {
  const referrers = new Map<string, Promise<string | undefined>>();

  /** A policy tells addresses apart only by their scheme and by whether they are the frame's own, so few are tried. */
  async function referrerOf({ url, referrer, frame }: Hop): Promise<string | undefined> {
    if (!frame) return referrer;
    const key = `${frame.id} ${url.protocol} ${url.origin === frame.origin}`;
    const earlier = referrers.get(key) ?? Promise.resolve(undefined);
    // An address that a blocker stops tells nothing, and then the next one is tried.
    const sent = earlier.then((known) => known ?? frames.referrerSent(frame.id, url));
    referrers.set(key, sent);
    return (await sent) || undefined;
  }

  return async (hop, signal) => via({ ...hop, referrer: await untilAborted(referrerOf(hop), signal) }, signal);
}
