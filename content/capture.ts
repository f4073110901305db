import { pageChannel } from '../src/platform/page-channel.ts';
import { captureFrame } from './capture/capture-frame.ts';
import { fetchForCopy } from './capture/network/fetch-for-copy.ts';
import { listenForFrameKey } from './capture/frame-keys.ts';
import { imagesInUse } from './capture/pictures/images-in-use.ts';
import { isSheetInUse } from './capture/styles/sheet-in-use.ts';
import { startObservation } from './capture/start-observation.ts';
import { expectMore, observeStill, pauseVisit, untilNewPage } from './still-page.ts';
import { untilFilled } from './walk/unfinished.ts';
import { PageWalk } from './walk/walk-page.ts';

const world = globalThis as { stillpageListening?: true };

// Added at each injection, since document.open() drops the window's listeners:
// https://html.spec.whatwg.org/#document-open-steps
listenForFrameKey();

if (!world.stillpageListening) {
  world.stillpageListening = true;
  let walk: PageWalk | undefined;
  let resumeVisit: (() => Promise<void>) | undefined;
  const leave = (): void => {
    if (walk) void resumeVisit?.();
    walk?.end();
    walk = undefined;
  };
  pageChannel.serve({
    prepare({ forReading }) {
      leave();
      resumeVisit = pauseVisit();
      walk = new PageWalk(startObservation(forReading));
      return walk.isNeeded();
    },
    walk: async (request) => walk?.run(request),
    leave,
    untilFilled,
    untilNewPage,
    expectMore,
    capture(request) {
      const observe = request.isStill ? observeStill : startObservation;
      return captureFrame(request, walk?.remembered() ?? observe(request.forReading)).finally(leave);
    },
    fetch: fetchForCopy,
    imagesInUse,
    isSheetInUse,
  });
}
