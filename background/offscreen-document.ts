import { closeOffscreenDocument, openOffscreenDocument } from '../src/platform/browser-differences.ts';
import { engineChannel, idleChannel } from '../src/platform/engine-channel.ts';
import { keepAlive } from './keep-alive.ts';

const LOCK = 'offscreen';

let users = 0;
let idle: PromiseWithResolvers<void> | undefined;

/** Runs work that calls the offscreen document. */
export function withOffscreen<Result>(work: () => Promise<Result>): Promise<Result> {
  return whileOffscreenOpens((ready) => ready.then(work));
}

/** For work that has something to do first. `ready` resolves once the document listens. */
export async function whileOffscreenOpens<Result>(work: (ready: Promise<void>) => Promise<Result>): Promise<Result> {
  if (users++ === 0) idle = Promise.withResolvers();
  const ready = navigator.locks.request(LOCK, () => openOffscreenDocument('background/offscreen/index.html'));
  try {
    return await keepAlive(() => work(ready));
  } finally {
    if (--users === 0) {
      idle?.resolve();
      ready.then(() => engineChannel.call('idle')).catch(console.error);
    }
  }
}

export async function untilOffscreenIdle(): Promise<void> {
  await idle?.promise;
}

export function closeOffscreenWhenIdle(): void {
  idleChannel.serve({
    close: () =>
      navigator.locks.request(LOCK, async () => {
        if (users === 0) await closeOffscreenDocument();
      }),
  });
}
