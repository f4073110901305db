/** A frame that is out of sight is not drawn, so its next frame may never come. */
const FRAME_PATIENCE_MS = window === parent ? 1000 : 150;

/** Waits for an event, but no longer than the given time. */
export function within<Result>(ms: number, event: Promise<Result>): Promise<Result | undefined> {
  const { promise: late, resolve } = Promise.withResolvers<undefined>();
  const timer = setTimeout(resolve, ms);
  return Promise.race([event, late]).finally(() => clearTimeout(timer));
}

export function eventOn(target: EventTarget, name: string): Promise<Event> {
  return new Promise((resolve) => target.addEventListener(name, resolve, { once: true }));
}

/** Resolves once the page's scroll listeners and intersection observers have seen where it is now. */
export async function nextFrame(): Promise<void> {
  if (document.hidden) return nextTask();
  const { promise, resolve } = Promise.withResolvers<unknown>();
  const observer = new IntersectionObserver(resolve);
  observer.observe(document.documentElement);
  await within(FRAME_PATIENCE_MS, promise);
  observer.disconnect();
  // The page's own observers may come after ours.
  await nextTask();
}

/** Unlike a timer, a message is not held back in a hidden tab. */
export function nextTask(): Promise<void> {
  const { port1, port2 } = new MessageChannel();
  return new Promise((resolve) => {
    port1.onmessage = () => resolve(port1.close());
    port2.postMessage(0);
  });
}

export async function nextPaint(): Promise<void> {
  await nextFrame();
  await nextFrame();
}

/** Runs `measure` in the next animation frame, after the page's own callbacks; at once where none comes. */
export async function nextAnimationFrame<Result>(measure: () => Result): Promise<Result> {
  const inFrame = new Promise<Result>((resolve) => requestAnimationFrame(() => resolve(measure())));
  return (document.hidden ? undefined : await within(FRAME_PATIENCE_MS, inFrame)) ?? measure();
}
