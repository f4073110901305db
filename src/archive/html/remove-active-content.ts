import { discard, type Draft, select } from '../draft.ts';
import { HTML } from '../namespaces.ts';
import type { Pass } from '../pass.ts';

const ACTIVE_ELEMENTS =
  'script, noscript, noembed, noframes, base, applet, param, portal, fencedframe, frame, frameset, object, embed, track, bgsound, handler, listener';
const CHANGES_LINKS =
  ':is(set, animate):is([attributeName*=href i], [attributeName^=on i], [attributeName*=src i], [values*=url i], [to*=url i], [from*=url i], [by*=url i], [values*="\\\\"], [to*="\\\\"], [from*="\\\\"])';
const ACTIVE_ATTRIBUTE =
  /^(on.|(ping|action|formaction|formtarget|formmethod|srcdoc|manifest|attributionsrc|imagesrcset|lowsrc|dynsrc|codebase|archive|xml:base|is|nonce|integrity|crossorigin|referrerpolicy|browsingtopics|shadowroot.*|data-sp-frame)$)/i;
/** The passes before this one have put a data: URL in each of these that the copy needs. */
const LOADING_ATTRIBUTE = /^(src|srcset|poster|background|data|href|xlink:href)$/i;
const LINKING = /^(a|area|link|m[a-z]*)$/;

/** Removes whatever could run, load or send something. The cleaning at the end only has to confirm that. */
export const removeActiveContent: Pass = (draft) => {
  for (const element of select(draft, `${ACTIVE_ELEMENTS}, ${CHANGES_LINKS}`)) discard(draft, element);
  // A style element that no sheet came from was never read, and may name anything.
  for (const style of select(draft, 'style')) if (!draft.sheets.has(style)) discard(draft, style);
  for (const element of select(draft, '*')) {
    for (const name of element.getAttributeNames()) {
      if (ACTIVE_ATTRIBUTE.test(name) || (LOADING_ATTRIBUTE.test(name) && loads(element, name)))
        element.removeAttribute(name);
    }
  }
  // In a frame it would scroll the whole copy there.
  for (const focused of draft.depth > 0 ? select(draft, '[autofocus]') : []) focused.removeAttribute('autofocus');
  disarmForms(draft);
};

function loads(element: Element, name: string): boolean {
  const isLink = name.endsWith('href');
  if (isLink && LINKING.test(element.localName) && !/^(marker|mask|mpath)$/.test(element.localName)) return false;
  const value = element.getAttribute(name) ?? '';
  if (isLink && value.startsWith('#')) return false;
  const takesData = element.namespaceURI !== HTML ? isLink && element.localName !== 'use' : !isLink && name !== 'data';
  return !takesData || !(name === 'srcset' ? /^data:\S*( [\d.]+[wx])?$/ : /^data:(asset;|image\/|,)/).test(value);
}

function disarmForms(draft: Draft): void {
  for (const form of select(draft, 'form')) {
    // Such a form sends nothing. At most it closes the dialog around it.
    form.setAttribute('method', 'dialog');
    form.removeAttribute('target');
  }
  for (const input of select(draft, 'input:is([type=hidden i], [type=password i])')) input.removeAttribute('value');
}
