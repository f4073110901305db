import type { JSX } from 'preact';
import { useEffect, useLayoutEffect, useReducer, useRef, useState } from 'preact/hooks';
import { picksChannel } from '../../src/platform/picker-channel.ts';
import { interfaceLanguage, t } from '../../src/platform/text.ts';
import { mainContentOf } from '../../src/rules/main-content.ts';
import { useKeyDown } from '../../src/ui/use-key-down.ts';
import { Outlines } from './outlines.tsx';
import { elementAt, paneAround, rootsOf, sizeOf } from './page-elements.ts';
import { type Choice, Panel } from './panel.tsx';
import { neededPicks, type Picking, type Step, takeStep } from './picking.ts';

const KEYS: Record<string, Step> = {
  ArrowUp: { type: 'wider' },
  ArrowDown: { type: 'narrower' },
  ArrowLeft: { type: 'previous' },
  ArrowRight: { type: 'next' },
  Backspace: { type: 'undo' },
};

/** A transparent layer, the "glass", covers the window. So the page and its frames get no click, and are never changed. */
export function Picker({ onClose }: { onClose: () => void }): JSX.Element {
  const [state, take] = useReducer(takeStep, undefined, (): Picking => ({
    page: { roots: rootsOf(document), content: mainContentOf(document, { url: location.href, sizeOf }) },
    picks: [],
    history: [],
  }));
  const [failure, setFailure] = useState('');
  const [offRule, setOffRule] = useState<string[]>();
  const layer = useRef<HTMLDivElement>(null);
  const glass = useRef<HTMLDivElement>(null);
  const byKeyboard = useRef(false);

  useLayoutEffect(() => {
    layer.current?.showPopover();
    glass.current?.focus({ preventScroll: true });
  }, []);

  useEffect(() => {
    if (byKeyboard.current) state.cursor?.scrollIntoView({ block: 'nearest', behavior: 'instant' });
  }, [state.cursor]);

  function onKeyDown(event: KeyboardEvent): void {
    if (!event.isTrusted) return;
    event.stopImmediatePropagation();
    const [target] = event.composedPath();
    const onButton = target instanceof HTMLButtonElement;
    // The list of picks scrolls with the arrow keys.
    if (target instanceof Element && target.matches('.picks') && event.key !== 'Escape') return;
    const picksCursor = !onButton && (event.key === 'Enter' || event.key === ' ');
    const undoes = event.key === 'z' && (event.ctrlKey || event.metaKey);
    let step = KEYS[event.key];
    if (undoes) step = { type: 'undo' };
    if (picksCursor) step = { type: 'toggle', element: state.cursor };
    if (!step && event.key !== 'Escape') return;
    event.preventDefault();
    byKeyboard.current = true;
    if (step) take(step);
    else onClose();
  }
  useKeyDown(onKeyDown, window, true);

  const atPointer = (type: 'point' | 'toggle') => (event: MouseEvent) => {
    byKeyboard.current = false;
    take({ type, element: elementAt(event.clientX, event.clientY) });
  };

  /** The window scrolls through the glass by itself; a pane in the page does not. */
  function scrollPane(event: WheelEvent): void {
    const pane = paneAround(elementAt(event.clientX, event.clientY));
    if (!pane) return;
    const before = pane.scrollTop;
    pane.scrollBy({ top: event.deltaY, behavior: 'instant' });
    if (pane.scrollTop !== before) event.preventDefault();
  }

  function finish({ always, switchOn }: Choice): void {
    const picks = neededPicks(state);
    const selectors = picks.map(({ selector }) => selector);
    const stored = picks.filter(({ isSafe }) => always && isSafe).map(({ selector }) => selector);
    picksChannel.call('finish', { selectors, stored, switchOn }).then(
      (question) => (question ? setOffRule(question.ruleIsOff) : onClose()),
      (error: Error) => setFailure(t('pickerFailed', error.message)),
    );
  }

  return (
    <div
      ref={layer}
      {...interfaceLanguage()}
      class="layer"
      popover="manual"
      role="dialog"
      aria-label={t('pickerTitle')}
      // The page's scripts may neither press our buttons nor take our clicks for their own.
      onClickCapture={(event) => {
        if (!event.isTrusted) event.stopPropagation();
      }}
      onClick={(event) => event.stopPropagation()}
      onPointerDown={(event) => event.stopPropagation()}
      onMouseDown={(event) => event.stopPropagation()}
    >
      <div
        ref={glass}
        class="glass"
        role="application"
        aria-label={t('pickerKeys')}
        tabIndex={0}
        onPointerMove={atPointer('point')}
        onPointerLeave={() => take({ type: 'point', element: state.picks.at(-1)?.element })}
        onClick={atPointer('toggle')}
        onWheel={scrollPane}
      />
      <Outlines cursor={state.cursor} tinted={state.picks.flatMap(({ matches }) => matches)} />
      <Panel state={state} failure={failure} offRule={offRule} onStep={take} onFinish={finish} onCancel={onClose} />
    </div>
  );
}
