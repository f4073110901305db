import type { Concealment } from '../../model/archive/snapshot.ts';
import { addStyle, type Draft } from '../draft.ts';
import type { Parts } from './concealed-parts.ts';
import type { StyleProbe } from './style-probe.ts';

const CONCEALING: Partial<Record<Concealment, string>> = {
  undrawn: 'display:none',
  faded: 'opacity:0',
  blurred: 'filter:blur(5px)',
  masked: '-webkit-text-security:disc',
};

/** A copy that lacks a sheet would lay open what that sheet hid. Tells whether it hid anything. */
export function concealAsInTab(concealed: Parts, draft: Draft, probe: StyleProbe): boolean {
  const exposed = (draft.lacksSheet ? [...draft.live] : []).flatMap(([element, { concealedAs }]) => {
    const style = concealedAs && CONCEALING[concealedAs];
    return style && element.isConnected && !concealed.has(element) ? { element, style } : [];
  });
  for (const { element, style } of exposed) {
    addStyle(element, style);
    probe.updateStyle(element);
  }
  return exposed.length > 0;
}
