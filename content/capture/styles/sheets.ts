import { attributeOf } from '../../../src/archive/snapshot-tree.ts';
import type { LivePage, SheetFile } from '../../../src/model/archive/snapshot.ts';
import { orNothing } from '../../../src/model/or-nothing.ts';
import { liveOf, type Observation } from '../observation.ts';
import { isReadable } from './sheet-sources.ts';
import { sheetText, type StyledPage } from './sheet-text.ts';

type Owner = Observation['sheetOwners'][number];

/** The sheets in force, as the browser holds them. Those of other origins cannot be read, nor changed by the page. */
export async function observeSheets(
  observation: Observation,
): Promise<Pick<LivePage, 'sheets' | 'adopted' | 'sheetFiles'>> {
  const { records, shadowRoots, sheetOwners, requests } = observation;
  const page: StyledPage = { hasName: nameFinder(records), findStyle: styleFinder(shadowRoots) };
  const sheets: LivePage['sheets'] = [];
  const files = new Map<string, Promise<SheetFile>>();
  const indexes = new Map<CSSStyleSheet, number>();

  async function readFile(sheet: CSSStyleSheet, url: string): Promise<SheetFile> {
    // The browser found no rules in it: an error page, or the wrong type.
    if (sheet.cssRules.length === 0) return { text: '', finalUrl: url };
    const file = await observation.sourceOf(url);
    return { ...file, text: sheetText(sheet, file.text, page) };
  }

  function addFiles(sheet: CSSStyleSheet | null): void {
    if (!sheet || !isReadable(sheet) || files.has(sheet.href ?? '')) return;
    if (sheet.href) files.set(sheet.href, readFile(sheet, sheet.href));
    for (const rule of sheet.cssRules) {
      if (rule instanceof CSSImportRule) addFiles(rule.styleSheet);
      else if (!(rule instanceof CSSLayerStatementRule)) break;
    }
  }

  const adoptedBy = (root: DocumentOrShadowRoot): number[] =>
    Array.from(root.adoptedStyleSheets)
      .filter(({ disabled }) => !disabled)
      .map((sheet) => {
        const index =
          indexes.get(sheet) ?? sheets.push({ text: sheetText(sheet, '', page), media: sheet.media.mediaText }) - 1;
        indexes.set(sheet, index);
        return index;
      });

  for (const owner of sheetOwners) {
    const record = records.get(owner);
    if (!record || (owner instanceof HTMLLinkElement && !owner.relList.contains('stylesheet'))) continue;
    if (!isInForce(owner, sheetOwners, requests)) liveOf(record).inactive = true;
    else if (owner.sheet) {
      liveOf(record).media = owner.sheet.media.mediaText;
      if (owner.sheet.href) liveOf(record).source = owner.sheet.href;
      addFiles(owner.sheet);
      if (record.tag === 'style') record.children = [sheetText(owner.sheet, owner.textContent, page)];
    }
  }
  for (const root of shadowRoots) {
    const shadow = records.get(root.host)?.shadow;
    if (shadow) shadow.adopted = adoptedBy(root);
  }
  for (const [root, shadow] of observation.earlierShadows) shadow.adopted = adoptedBy(root);
  const adopted = adoptedBy(document);
  const sheetFiles = new Map(await Promise.all(Array.from(files, async ([url, file]) => [url, await file] as const)));
  return { sheets, adopted, sheetFiles };
}

function isInForce(owner: Owner, all: Owner[], requests: Observation['requests']): boolean {
  const isOff = (other: Owner): boolean => other.disabled || other.sheet?.disabled === true;
  if (isOff(owner)) return false;
  // A link with no sheet whose request has not ended is still loading.
  if (!owner.sheet) return owner instanceof HTMLLinkElement && !requests.has(owner.href);
  const isAlternate = (other: Owner): boolean =>
    other instanceof HTMLLinkElement && other.relList.contains('alternate');
  if (!owner.sheet.title) return !isAlternate(owner);
  // Of the titled sets, the first that is not an alternate is in force, unless a style switcher turned it off.
  const titled = all.filter((other) => other.getAttribute('title') && (other.sheet || other.disabled));
  const preferred = titled.find((other) => !isAlternate(other) && !isOff(other));
  return preferred ? preferred.getAttribute('title') === owner.sheet.title : titled.some(isOff);
}

function nameFinder(records: Observation['records']): StyledPage['hasName'] {
  const [lists, names] = [new Set<string>(), new Set<string>()];
  for (const record of records.values()) {
    const id = attributeOf(record, 'id');
    if (id) names.add(`#${id.toLowerCase()}`);
    lists.add(attributeOf(record, 'class') ?? '');
  }
  for (const list of lists) for (const name of list.toLowerCase().split(/\s+/)) names.add(`.${name}`);
  return (name) => names.has(name.toLowerCase());
}

function styleFinder(shadowRoots: ShadowRoot[]): StyledPage['findStyle'] {
  return (selector) => {
    const pseudo = /::(before|after)/.exec(selector)?.[0];
    const subject = selector.replace(/::(before|after)/g, '');
    for (const root of [document, ...shadowRoots]) {
      const isHost = subject === ':host' && root instanceof ShadowRoot;
      const element = isHost ? root.host : orNothing(() => root.querySelector(subject));
      if (element) return getComputedStyle(element, pseudo);
    }
    return undefined;
  };
}
