import { forEachRule } from '../css/parse-sheet.ts';
import { forEachDeclarationOf } from '../css/declarations-of.ts';
import { type Draft, rootsOf, select } from '../draft.ts';
import type { Pass } from '../pass.ts';

/** Attributes that only scripts read. */
const FOR_SCRIPTS =
  /^(data-(?!sp\b)|_ng|ng-|js[a-z]+$|x-|v-|wire:|hx-|q:|[:@]|(decoding|fetchpriority|elementtiming)$)/;
const TABLE_PARTS = /^(table|thead|tbody|tfoot|tr|colgroup|head|html)$/;
const KEEPS_TEXT = /^(style|textarea|title)$/;

/** Drops the attributes that no reader and no kept rule can reach, and white space that does not show. */
export const minifyMarkup: Pass = (draft, { plan }) => {
  const named = attributesNamedInCss(draft);
  // The formats that are written from a reading copy take a formula's source or a code block's language from these.
  const isSpare = (name: string): boolean => FOR_SCRIPTS.test(name) && !named.has(name) && plan.mode !== 'article';
  for (const element of select(draft, '*')) {
    for (const name of element.getAttributeNames()) if (isSpare(name)) element.removeAttribute(name);
  }
  // A lazy image in a data: URL saves nothing, and would be blank in print.
  for (const image of select(draft, 'img[loading]:not([sizes^=auto i])')) image.removeAttribute('loading');
  // Only a page that was shown can tell where white space matters.
  if (draft.snapshot.live && plan.mode !== 'article') for (const root of rootsOf(draft)) collapseSpace(root, draft);
};

function attributesNamedInCss(draft: Draft): Set<string> {
  const names = new Set<string>();
  const add = (found: string[] | null): void =>
    found?.forEach((name) => names.add(name.replaceAll('\\', '').toLowerCase()));
  for (const rules of draft.sheets.values())
    forEachRule(rules, ({ prelude }) => add(prelude.match(/(?<=\[\s*)(?:[\w-]|\\.)+/g)));
  forEachDeclarationOf(
    draft,
    (declaration) => declaration.includes('attr(') && add(declaration.match(/(?<=attr\(\s*)[\w-]+/g)),
  );
  return names;
}

function collapseSpace(root: Node, { live, document }: Draft): void {
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  for (let text = walker.nextNode() as Text | null; text; text = walker.nextNode() as Text | null) {
    const { data } = text;
    if (!/[ \t\r\n]{2}|\t/.test(data)) continue;
    const parent = text.parentElement ?? (root as ShadowRoot).host;
    if (live.get(parent)?.keepsSpace || KEEPS_TEXT.test(parent.localName)) continue;
    const isBetweenCells = TABLE_PARTS.test(parent.localName) && !data.trim();
    text.data = isBetweenCells ? '' : data.replace(/[ \t\r\n]{2,}|\t/g, (run) => (run.includes('\n') ? '\n' : ' '));
  }
}
