import { closeOffscreenDocument, openOffscreenDocument } from '../src/platform/browser-differences.ts';
import { idleChannel, offscreenChannel } from '../src/platform/offscreen-channel.ts';
import { keepAlive } from './keep-alive.ts';

const LOCK = 'offscreen';

let users = 0;
let ready = Promise.resolve();
let idle: PromiseWithResolvers<void> | undefined;

/** Starts to open the offscreen document, also one that has crashed, and keeps it open while the work goes on. */
export function withOffscreen<Result>(work: () => Promise<Result>): Promise<Result> {
  ready = navigator.locks.request(LOCK, () => openOffscreenDocument('background/offscreen/index.html'));
  return using(work);
}

export const callOffscreen: typeof offscreenChannel.call = (method, ...payload) =>
  (users > 0 ? using : withOffscreen)(() => ready.then(() => offscreenChannel.call(method, ...payload)));

async function using<Result>(work: () => Promise<Result>): Promise<Result> {
  if (users++ === 0) idle = Promise.withResolvers();
  try {
    return await keepAlive(work);
  } finally {
    if (--users === 0) {
      idle?.resolve();
      ready.then(() => offscreenChannel.call('idle')).catch(console.error);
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
