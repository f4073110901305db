import { textNodesOf } from '../draft.ts';
import type { Pass } from '../pass.ts';

const HOLDS_NO_TEXT = /^(table|thead|tbody|tfoot|tr|colgroup|head|html|svg|g|defs|symbol)$/;
const KEEPS_TEXT = /^(style|textarea|title)$/;

/** Shortens white space that does not show. Only a page that was shown can tell which that is. */
export const collapseWhiteSpace: Pass = (draft) => {
  if (!draft.snapshot.live) return;
  for (const text of textNodesOf(draft)) {
    const { data } = text;
    if (!/[ \t\r\n]{2}|\t/.test(data)) continue;
    const parent = text.parentElement ?? (text.parentNode as ShadowRoot).host;
    if (draft.live.get(parent)?.keepsSpace || KEEPS_TEXT.test(parent.localName)) continue;
    const isUnseen = HOLDS_NO_TEXT.test(parent.localName) && !data.trim();
    text.data = isUnseen ? '' : data.replace(/[ \t\r\n]{2,}|\t/g, (run) => (run.includes('\n') ? '\n' : ' '));
  }
};
