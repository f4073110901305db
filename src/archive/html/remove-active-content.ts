import { keepShownAttributes } from '../css/keep-shown-attributes.ts';
import { discard, type Draft, select } from '../draft.ts';
import type { Pass } from '../pass.ts';
import { defused } from './escape.ts';
import { isAllowedAttribute } from './purify.ts';
import { reachesOut } from './reaches-out.ts';

/** The cleaning would keep what is inside some of these, which the page never showed. */
const ACTIVE_ELEMENTS =
  'script, noscript, noembed, noframes, base, applet, param, portal, fencedframe, frame, frameset, object, embed, track, bgsound, handler, listener';
/** Allowed in a copy, but only where we write them. */
const OUR_ATTRIBUTES = /^(shadowrootmode|data-sp-frame)$/;
const HIDDEN_TOKEN = /[cx]srf|nonce|token$|session-?(id|key)/;

/** Removes what the cleaning at the end would, while the page's selectors can still be made up for it. */
export const removeActiveContent: Pass = (draft) => {
  for (const element of select(draft, ACTIVE_ELEMENTS)) discard(draft, element);
  // A style element that no sheet came from was never read, and may name anything.
  for (const style of select(draft, 'style')) if (!draft.sheets.has(style)) discard(draft, style);
  keepShownAttributes(draft, (name) => isAllowedAttribute('span', name));
  cleanAttributes(select(draft, '*'));
  // In a frame it would scroll the whole copy there.
  for (const focused of draft.depth > 0 ? select(draft, '[autofocus]') : []) focused.removeAttribute('autofocus');
  disarmForms(draft);
};

function cleanAttributes(elements: Element[]): void {
  const verdicts = new Map<string, boolean>();
  const isAllowed = (tag: string, name: string): boolean => {
    const key = `${tag} ${name}`;
    if (!verdicts.has(key))
      verdicts.set(key, isAllowedAttribute(tag, name) && !OUR_ATTRIBUTES.test(name) && !HIDDEN_TOKEN.test(name));
    return verdicts.get(key) === true;
  };
  for (const element of elements) {
    for (const name of element.getAttributeNames()) {
      const written = element.getAttribute(name) ?? '';
      const value = defused(written);
      if (!isAllowed(element.localName, name) || reachesOut(element, name.toLowerCase(), value))
        element.removeAttribute(name);
      else if (value !== written) element.setAttribute(name, value);
    }
  }
}

function disarmForms(draft: Draft): void {
  for (const form of select(draft, 'form')) {
    // Such a form sends nothing. At most it closes the dialog around it.
    form.setAttribute('method', 'dialog');
    form.removeAttribute('target');
  }
}
