import { decodeStylesheet } from '../../fetch/decode-stylesheet.ts';
import type { SheetFile } from '../../model/archive/snapshot.ts';
import { problemFor, type Reference } from '../assets/reference.ts';
import { type Draft, resolve, type Root, rootOf, select } from '../draft.ts';
import { locate } from '../locate.ts';
import type { Pass, PassContext } from '../pass.ts';
import { parseImport } from './parse-import.ts';
import { type CssItem, type CssRule, isRule, parseSheet } from './parse-sheet.ts';
import { addSheet } from './sheet-owners.ts';

const DEEPEST_IMPORT = 200;
/** Sheets that each import the next twice would otherwise double at every level. */
const MOST_IMPORTS = 5000;

/** Gives each style and link element its rules, with all imports in place, and adds the adopted sheets after them. */
export const loadSheets: Pass = async (draft, context) => {
  const { rulesOf, rulesAt } = sheetLoader(draft, context);
  const { baseUrl, live } = draft.snapshot;

  async function rulesOfOwner(owner: Element): Promise<CssItem[]> {
    if (!isInForce(owner, draft)) return [];
    const rules = await (owner.localName === 'style' ? rulesOf(owner.textContent, baseUrl, []) : rulesOfLink(owner));
    return underMedia(rules, draft.live.get(owner)?.media ?? owner.getAttribute('media') ?? '');
  }

  async function rulesOfLink(link: Element): Promise<CssItem[]> {
    const url = draft.live.get(link)?.source ?? resolve(draft, link.getAttribute('href'));
    if (url && live?.requests.get(url) === false) {
      // The tab has an empty sheet for it. With this on record, a later copy that has the styles is known to lack less.
      context.report(problemFor({ url, kind: 'stylesheet', from: draft.snapshot }, { reason: 'not-shown' }));
      return [];
    }
    return url ? rulesAt(url, [], link.getAttribute('referrerpolicy')) : [];
  }

  const owners = select(draft, 'style, link[rel~=stylesheet i]');
  const loaded = await Promise.all(owners.map(rulesOfOwner));
  const lastOwners = new Map<Root, Element>();
  for (const [index, owner] of owners.entries()) {
    draft.sheets.set(owner, loaded[index] ?? []);
    lastOwners.set(rootOf(owner), owner);
  }

  const adoptable = await Promise.all(
    (live?.sheets ?? []).map(async ({ text, media }) => underMedia(await rulesOf(text, baseUrl, []), media)),
  );
  for (const [root, indexes] of draft.adopted) {
    if (indexes.length === 0 || !root.isConnected) continue;
    const rules = indexes.flatMap((index) => adoptable[index] ?? []);
    const owner = lastOwners.get(root);
    if (owner) draft.sheets.set(owner, [...(draft.sheets.get(owner) ?? []), ...rules]);
    else addSheet(draft, root, rules);
  }
};

function sheetLoader(draft: Draft, { assets, report }: PassContext) {
  const { snapshot } = draft;
  const parsed = new Map<string, CssItem[]>();
  const files = new Map<string, Promise<SheetFile | undefined>>();
  let imports = 0;

  async function readFile(reference: Reference): Promise<SheetFile | undefined> {
    const asset = await assets.fetch(reference);
    return (
      asset && { text: await decodeStylesheet(asset.body, snapshot.encoding), finalUrl: asset.url || snapshot.baseUrl }
    );
  }

  async function rulesAt(url: string, importers: string[], referrerPolicy?: string | null): Promise<CssItem[]> {
    if (importers.includes(url)) return [];
    const reference: Reference = { url, kind: 'stylesheet', from: snapshot, namedBy: importers.at(-1), referrerPolicy };
    if (importers.length > DEEPEST_IMPORT || (importers.length > 0 && ++imports > MOST_IMPORTS)) {
      report(problemFor(reference, { reason: 'too-deep' }));
      return [];
    }
    const known = snapshot.live?.sheetFiles.get(url);
    if (!known && !files.has(url)) files.set(url, readFile(reference));
    const file = known ?? (await files.get(url));
    if (!file) draft.lacksSheet = true;
    // A blob: sheet has no folder of its own.
    return file
      ? rulesOf(file.text, url.startsWith('blob:') ? snapshot.baseUrl : file.finalUrl, [...importers, url])
      : [];
  }

  async function rulesOf(text: string, base: string, importers: string[]): Promise<CssItem[]> {
    const key = `${base} ${text}`;
    const items = parsed.get(key) ?? parseSheet(text).map((item) => Object.assign(item, { base }));
    parsed.set(key, items);
    const end = items.findIndex((item) => !isRule(item) || item.block !== undefined);
    const opening = (end < 0 ? items : items.slice(0, end)).filter(isRule);
    if (!opening.some(({ at }) => at === 'import')) return items;
    const imported = await Promise.all(
      opening.map(async (rule) => (rule.at === 'import' ? rulesImportedBy(rule, base, importers) : [rule])),
    );
    return [...imported.flat(), ...items.slice(opening.length)];
  }

  async function rulesImportedBy({ prelude }: CssRule, base: string, importers: string[]): Promise<CssItem[]> {
    const { address, layer, supports, media } = parseImport(prelude);
    const url = locate(snapshot, address, base)?.url;
    if (!url || (supports !== undefined && !CSS.supports(supports))) return [];
    let rules = await rulesAt(url, importers);
    if (layer !== undefined) rules = [{ at: 'layer', prelude: layer, block: rules, source: '' }];
    return underMedia(rules, media);
  }

  return { rulesOf, rulesAt };
}

function underMedia(rules: CssItem[], media: string): CssItem[] {
  // What a browser makes of the query: an attribute may hold text that would break out of the rule.
  const prelude = media.trim() && matchMedia(media).media;
  return prelude === '' || prelude === 'all' ? rules : [{ at: 'media', prelude, block: rules, source: '' }];
}

function isInForce(owner: Element, { live, snapshot }: Draft): boolean {
  if (snapshot.live) return !live.get(owner)?.inactive;
  return !owner.matches('[rel~=alternate i], link[disabled], [type]:not([type=""], [type^="text/css" i])');
}
