import { useLayoutEffect } from 'preact/hooks';

/** Listens anew at each render. A plain effect comes a frame later, and a quick second key would find the old state. */
export function useKeyDown(
  listener: (event: KeyboardEvent) => void,
  target: GlobalEventHandlers = window,
  capture = false,
): void {
  useLayoutEffect(() => {
    target.addEventListener('keydown', listener, capture);
    return () => target.removeEventListener('keydown', listener, capture);
  });
}
