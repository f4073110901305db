import { closeOffscreenDocument, openOffscreenDocument } from '../src/platform/browser-differences.ts';
import { idleChannel, offscreenChannel } from '../src/platform/offscreen-channel.ts';
import { keepAlive } from './keep-alive.ts';

const LOCK = 'offscreen';

let users = 0;
let idle: PromiseWithResolvers<void> | undefined;

/** Keeps the offscreen document open while the work goes on. `ready` resolves once it listens. */
export async function withOffscreen<Result>(work: (ready: Promise<void>) => Promise<Result>): Promise<Result> {
  if (users++ === 0) idle = Promise.withResolvers();
  const ready = navigator.locks.request(LOCK, () => openOffscreenDocument('background/offscreen/index.html'));
  try {
    return await keepAlive(() => work(ready));
  } finally {
    if (--users === 0) {
      idle?.resolve();
      ready.then(() => offscreenChannel.call('idle')).catch(console.error);
    }
  }
}

export const callOffscreen: typeof offscreenChannel.call = (method, ...payload) =>
  withOffscreen((ready) => ready.then(() => offscreenChannel.call(method, ...payload)));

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
