import { withoutTokens } from '../../model/address/address-tokens.ts';
import { type Draft, ownFragment, select } from '../draft.ts';
import type { Pass } from '../pass.ts';

/** Leads nowhere, and still looks like a link. */
const DEAD_END = '#!';
const RUNS_OR_VANISHES = /^(javascript|vbscript|data|blob|filesystem|about):/;

/** Links become absolute, except those within the page, which stay within the file. */
export const resolveLinks: Pass = (draft) => {
  const usualTarget = draft.document.querySelector('base[target]')?.getAttribute('target');
  for (const link of select(draft, ':is(a, area)[*|href], math[href], math [href]')) {
    for (const name of ['href', 'xlink:href'].filter((one) => link.hasAttribute(one))) {
      const address = withoutTokens(addressFor(link.getAttribute(name) ?? '', draft)) || '#';
      const isLocal = address.startsWith('#');
      // In a srcdoc frame, a bare fragment is relative to the outer file.
      link.setAttribute(
        name,
        isLocal && draft.depth > 0 && draft.snapshot.mode === 'standards' ? `about:srcdoc${address}` : address,
      );
      // The file's policy lets a frame load nothing, so its links open outside it.
      const target = draft.depth > 0 ? '_blank' : (link.getAttribute('target') ?? usualTarget);
      if (isLocal) link.removeAttribute('target');
      else if (target) link.setAttribute('target', /^_(self|top|parent)$/.test(target) ? target : '_blank');
    }
  }
};

function addressFor(written: string, draft: Draft): string {
  const { baseUrl, url: pageUrl } = draft.snapshot;
  const fragment = written.trim().startsWith('#') ? written.trim() : undefined;
  if (fragment && (baseUrl === pageUrl || fragment === '#' || hasTarget(fragment, draft))) return fragment;
  const url = URL.parse(written, baseUrl)?.href;
  if (!url) return DEAD_END;
  return ownFragment(draft, url) ?? (RUNS_OR_VANISHES.test(url) ? DEAD_END : url);
}

function hasTarget(fragment: string, { document }: Draft): boolean {
  return (
    document.getElementById(fragment.slice(1)) !== null || document.getElementsByName(fragment.slice(1)).length > 0
  );
}
