import english from '../../../_locales/en/copy.json' with { type: 'json' };
import { addSheet } from '../css/sheet-owners.ts';
import { create } from '../draft.ts';
import type { Pass } from '../pass.ts';
import { shownTime } from '../provenance.ts';

const BAR_STYLE = `
  :host { all: initial !important }
  p {
    position: fixed; inset: auto 0 0; z-index: 2147483647;
    display: flex; gap: .5em; margin: 0; padding: 6px 12px;
    font: 13px/1.4 system-ui, sans-serif; white-space: nowrap; direction: ltr;
    color-scheme: light dark; color: CanvasText; background: Canvas; border-top: 1px solid GrayText;
  }
  a { overflow: hidden; text-overflow: ellipsis }
  label { margin-left: auto; cursor: pointer; text-decoration: underline }
  label:has(:focus-visible) { outline: auto }
  input { position: absolute; opacity: 0 }
  p:has(:checked) { display: none }
  @media print {
    p { position: static }
    label { display: none }
  }`;

/** A bar with the copy's source and date. It lies at the foot of the window, where it moves nothing. */
export const addSourceBar: Pass = (draft, { plan, meta }) => {
  if (!plan.settings.sourceBar || draft.depth > 0) return;
  const { url } = meta;
  const link = create(draft, 'a', /^https?:/.test(url) ? { href: url } : {}, url);
  const time = create(draft, 'time', { datetime: meta.savedAt }, shownTime(meta.savedAt));
  const close = create(draft, 'label', {}, create(draft, 'input', { type: 'checkbox' }), english.copyClose);
  const root = draft.document.body.appendChild(create(draft, 'stillpage-source')).attachShadow({ mode: 'open' });
  root.append(create(draft, 'p', {}, english.copySavedFrom, link, time, close));
  draft.shadowRoots.set(root, { closed: false });
  addSheet(draft, root, BAR_STYLE);
};
