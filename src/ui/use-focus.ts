import type { RefObject } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';

/** A ref whose button takes the focus when it appears. The autofocus attribute works only once for a page. */
export function useFocus(wanted = true): RefObject<HTMLButtonElement | null> {
  const button = useRef<HTMLButtonElement>(null);
  useLayoutEffect(() => {
    if (wanted) button.current?.focus();
  }, [wanted]);
  return button;
}
