import { type ComponentChildren, type JSX, render } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { interfaceLanguage, t } from '../../src/platform/text.ts';
import baseCss from '../../src/ui/base.css?inline';
import marksCss from '../../src/ui/marks/marks.css?inline';
import { styleElement } from '../page-panel.ts';

const FRAME_CSS = `${baseCss}${marksCss} html { overflow: hidden }`;

/**
 * Draws the panel in a document of its own. A page's capturing listeners hear every key in its own document first, however
 * deep in a shadow root, and none in a frame. The page cannot reach a frame that is in a closed root.
 */
export function PanelFrame({ children }: { children: ComponentChildren }): JSX.Element {
  const room = useRef<HTMLDivElement>(null);
  const frame = useRef<HTMLIFrameElement>(null);
  const drawnIn = useRef<Document>(undefined);
  // A frame gets a new document when the page moves an element around it.
  const [loads, setLoads] = useState(0);
  // In a page that its server has sandboxed, each frame is closed to every script outside it.
  const [isClosed, setClosed] = useState(false);

  useLayoutEffect(() => {
    const inside = frame.current?.contentDocument;
    if (!inside?.body) return setClosed(true);
    if (drawnIn.current && drawnIn.current !== inside) render(null, drawnIn.current.body);
    drawnIn.current = inside;
    render([styleElement(FRAME_CSS), <div {...interfaceLanguage()}>{children}</div>], inside.body);
  });
  useLayoutEffect(() => () => drawnIn.current && render(null, drawnIn.current.body), []);
  useLayoutEffect(() => {
    if (room.current && frame.current) return fitToPanel(frame.current, room.current);
    return undefined;
  }, [loads, isClosed]);
  useLayoutEffect(() => {
    const focusPage = (): void => {
      // Assistive software selects without a click, and the keys 1 to 4 are then meant for the selection.
      if (getSelection()?.type === 'Range' && drawnIn.current?.hasFocus()) window.focus();
    };
    // With a selection, those keys go on working. Without one, the panel is where to start.
    const panel = drawnIn.current ?? room.current;
    if (getSelection()?.type !== 'Range') panel?.querySelector('input')?.focus({ preventScroll: true });
    document.addEventListener('selectionchange', focusPage);
    return () => document.removeEventListener('selectionchange', focusPage);
  }, [isClosed]);

  return (
    <div ref={room} class="panel-room">
      {isClosed ? children : <iframe ref={frame} title={t('marksTitle')} onLoad={() => setLoads(loads + 1)} />}
    </div>
  );
}

/** Keeps a frame as tall as its panel, and the panel within the room. Gives the way to stop. */
function fitToPanel(frame: HTMLIFrameElement, room: HTMLElement): (() => void) | undefined {
  const view = frame.contentDocument?.defaultView;
  const panel = view?.document.querySelector('aside');
  if (!view || !panel) return undefined;
  const fit = (): void => {
    panel.style.maxHeight = `${room.clientHeight}px`;
    frame.style.height = `${panel.offsetHeight}px`;
  };
  const observers = [new ResizeObserver(fit), new view.ResizeObserver(fit)] as const;
  observers[0].observe(room);
  observers[1].observe(panel);
  fit();
  return () => observers.forEach((observer) => observer.disconnect());
}
