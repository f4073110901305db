import { withoutTokens } from '../../model/address/address-tokens.ts';
import { create, discard, type Draft, resolve, select, textOfDraft } from '../draft.ts';
import { embedImage } from '../images/embed-image.ts';
import type { Pass, PassContext } from '../pass.ts';
import { DESCRIBING_LINKS } from './reaches-out.ts';

/** Meta names that lay the page out or describe it. Any other may hold a secret of the reader's session. */
const WANTED_NAME =
  /^(viewport|color-scheme|theme-color|text-scale|title|description|keywords|author|date|copyright|generator|robots)$/i;
/** As in `og:title`, `dc.creator` and `citation_doi`. */
const WANTED_PREFIX = /^(og|twitter|article|book|music|video|product|dc|dcterms|prism|citation)[:._]/i;
const LAYING_OUT = '[name=viewport i], [name=color-scheme i], [name=theme-color i], [name=text-scale i]';
/** A date, or a DOI. */
const FIGURE = /^(\d{4}[-/]\d\d?[\d/:.+TZ -]*|\d{1,4}|10\.\d{4,}\/\S+)$/;
const SECRET = /csrf|xsrf|token|nonce|session/i;
const LONGEST_META = 2000;
const ICON_SIZE = 32;

/** Keeps the meta and link elements that describe the page, and one icon. Those that make a browser act go. */
export const cleanHead: Pass = (draft, context) => {
  const icon = draft.depth === 0 ? iconOf(draft, context) : undefined;
  for (const link of select(draft, 'link')) {
    const href = DESCRIBING_LINKS.test(link.getAttribute('rel') ?? '')
      ? resolve(draft, link.getAttribute('href'))
      : undefined;
    if (href?.startsWith('http')) link.setAttribute('href', withoutTokens(href));
    else if (!draft.sheets.has(link)) discard(draft, link);
  }
  const isShown = shownIn(draft);
  const describes = draft.depth === 0 && context.plan.mode !== 'selection';
  for (const meta of select(draft, 'meta')) {
    const content = withoutTokens(meta.getAttribute('content') ?? '');
    const isKept =
      isWanted(meta) && (meta.matches(LAYING_OUT) || (describes && (isNoText(meta, content) || isShown(content))));
    if (isKept) meta.setAttribute('content', content);
    else discard(draft, meta);
  }
  if (icon) draft.document.head.append(create(draft, 'link', { rel: 'icon', href: icon }));
};

function isNoText(meta: Element, content: string): boolean {
  const name = meta.getAttribute('name') ?? meta.getAttribute('property') ?? '';
  if (/(url|image)$/i.test(name)) return /^https?:\/\/\S+$/.test(content);
  return FIGURE.test(content) || (/(type|locale|card)$/i.test(name) && /^[\w./]{2,20}$/.test(content));
}

/** No reader sees a description, so it stays only if the page itself has each of its words. */
function shownIn(draft: Draft): (text: string) => boolean {
  let shown: string | undefined;
  return (text) => {
    const page = (shown ??= textOfDraft(draft).toLowerCase());
    return (text.toLowerCase().match(/[\p{L}\d]+/gu) ?? []).every((word) => page.includes(word));
  };
}

function isWanted(meta: Element): boolean {
  const name = meta.getAttribute('name') ?? meta.getAttribute('property');
  const describes = name === null ? meta.hasAttribute('itemprop') : WANTED_NAME.test(name) || WANTED_PREFIX.test(name);
  return (
    describes &&
    !SECRET.test(name ?? meta.getAttribute('itemprop') ?? '') &&
    (meta.getAttribute('content')?.length ?? 0) <= LONGEST_META &&
    !meta.matches('[http-equiv], [charset]')
  );
}

function iconOf(draft: Draft, context: PassContext): string | undefined {
  const misfit = (link: Element): number =>
    Math.abs((parseInt(link.getAttribute('sizes') ?? '', 10) || ICON_SIZE + 1) - ICON_SIZE);
  const [best] = [...draft.document.querySelectorAll('link[rel~=icon i][href]')].sort(
    (one, other) => misfit(one) - misfit(other),
  );
  const usual = draft.snapshot.url.startsWith('http') ? new URL('/favicon.ico', draft.snapshot.url).href : undefined;
  const url = best ? resolve(draft, best.getAttribute('href')) : usual;
  return url && embedImage({ url, importance: 'optional', needed: [ICON_SIZE, ICON_SIZE] }, draft, context);
}
