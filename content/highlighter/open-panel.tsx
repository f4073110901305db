import { render } from 'preact';
import { addressOfDocument } from '../../src/model/address/fragment.ts';
import { HIGHLIGHTER_TAG } from '../../src/model/marks/marks.ts';
import marksCss from '../../src/ui/marks/marks.css?inline';
import { showPanel } from '../page-panel.ts';
import highlighterCss from './highlighter.css?inline';
import { Highlighter, type Opening } from './highlighter.tsx';

/** These stop at the panel, so that the page does not answer what is done there. */
const OWN_EVENTS = ['keydown', 'keyup', 'keypress', 'input', 'click', 'mousedown', 'pointerdown'];

/** Adds the highlighter's one element, whose closed root keeps the notes from the page. Gives the way to close it. */
export function openPanel(opening: Opening): () => void {
  const address = addressOfDocument();
  const focused = document.activeElement;
  const host = document.createElement(HIGHLIGHTER_TAG);
  const root = host.attachShadow({ mode: 'closed' });
  for (const type of OWN_EVENTS) host.addEventListener(type, (event) => event.stopPropagation());

  function close(): void {
    const hadFocus = document.activeElement === host;
    navigation.removeEventListener('currententrychange', closeIfLeft);
    if (hadFocus) window.focus();
    render(null, root);
    host.remove();
    if (hadFocus && focused instanceof HTMLElement) focused.focus({ preventScroll: true });
  }

  function closeIfLeft(): void {
    if (addressOfDocument() !== address) close();
  }

  navigation.addEventListener('currententrychange', closeIfLeft);
  showPanel(root, marksCss + highlighterCss, <Highlighter {...opening} onClose={close} />);
  return close;
}
