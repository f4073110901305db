import { select } from '../draft.ts';
import type { Pass } from '../pass.ts';

/** Where Bootstrap and Tippy keep the text of a tooltip. */
const SOURCES = ['data-bs-original-title', 'data-original-title', 'data-bs-title', 'data-tippy-content'];

/** A title shows on hover what a script did. */
export const keepTooltips: Pass = (draft) => {
  for (const element of select(draft, SOURCES.map((name) => `[${name}]`).join())) {
    const text = SOURCES.map((name) => element.getAttribute(name)).find(Boolean);
    if (text && !element.getAttribute('title')) element.setAttribute('title', text);
  }
};
