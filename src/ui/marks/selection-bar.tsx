import type { JSX } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import { TINTS } from '../../marks/colours.ts';
import { type Colour, COLOURS } from '../../model/marks/marks.ts';
import { shortcutKey } from '../shortcut-key.ts';
import { t } from '../../platform/text.ts';
import { useKeyDown } from '../use-key-down.ts';
import { selectionEnd } from './selection.ts';

const SELECTION_EVENTS = ['selectionchange', 'scroll', 'pointerup', 'pointercancel', 'pointerdown'] as const;

interface Props {
  page: Document;
  shadowRoots: ShadowRoot[];
  /** Without a colour, the user asked for a note. */
  onChoose: (colour?: Colour) => void;
}

/** The colours, beside the text that is selected. The keys 1 to 4 and N do the same. */
export function SelectionBar({ page, shadowRoots, onChoose }: Props): JSX.Element | null {
  const [place, setPlace] = useState<DOMRect>();

  useLayoutEffect(() => {
    let isDragging = false;
    function follow(event?: Event): void {
      if (event?.type.startsWith('pointer')) isDragging = event.type === 'pointerdown';
      if (!isDragging) setPlace(selectionEnd(page, shadowRoots));
      // While a selection is being made, the bar would get in the pointer's way.
      else if (event?.type === 'selectionchange') setPlace(undefined);
    }
    follow();
    for (const type of SELECTION_EVENTS) page.addEventListener(type, follow, true);
    return () => SELECTION_EVENTS.forEach((type) => page.removeEventListener(type, follow, true));
  }, [page, shadowRoots]);

  function onKeyDown(event: KeyboardEvent): void {
    const key = shortcutKey(event);
    const colour = COLOURS[Number(key) - 1];
    const isOurs = colour !== undefined || key === 'n';
    if (!event.isTrusted || !isOurs || !selectionEnd(page, shadowRoots)) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    onChoose(colour);
  }
  // The window hears a key before the document does.
  useKeyDown(onKeyDown, page.defaultView ?? page, true);

  if (!place) return null;
  return (
    <div
      class="marks-bar"
      role="toolbar"
      aria-label={t('marksSelection')}
      style={{ '--x': `${place.right}px`, '--y': `${place.bottom}px` }}
      // A press would otherwise take the selection away.
      onMouseDown={(event) => event.preventDefault()}
    >
      {COLOURS.map((colour, index) => (
        <button
          key={colour}
          class="swatch"
          style={{ '--tint': TINTS[colour] }}
          aria-label={t(`marksColour_${colour}`)}
          aria-keyshortcuts={String(index + 1)}
          onClick={() => onChoose(colour)}
        >
          {index + 1}
        </button>
      ))}
      <button aria-keyshortcuts="N" onClick={() => onChoose()}>
        {t('marksAddNote')}
      </button>
    </div>
  );
}
