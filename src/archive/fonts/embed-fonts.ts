import type { Snapshot } from '../../model/archive/snapshot.ts';
import { problemFor } from '../assets/reference.ts';
import { type CssItem, type CssRule, forEachRule, isRule, splitDeclaration } from '../css/parse-sheet.ts';
import { addressesIn } from '../css/replace-urls.ts';
import { editSheets, rootOfSheet } from '../css/sheet-owners.ts';
import { splitAtCommas, textOf, tokensOf } from '../css/tokens.ts';
import { locate } from '../locate.ts';
import type { Pass } from '../pass.ts';
import { charactersOf } from './characters.ts';
import { faceOfRule } from './font-face.ts';
import { wantedFaces } from './wanted-faces.ts';

const UNREAD_FORMAT = /format\(\s*["']?(embedded-opentype|eot|svg)|\.(eot|svg)["'?#)]/i;

const isLocal = (source: string): boolean => /^local\([^()]*\)$/i.test(source);

/** Keeps the faces in use, each with one file that holds just the characters needed. */
export const embedFonts: Pass = (draft, { assets, report }) => {
  const { snapshot } = draft;
  const found: CssRule[] = [];
  for (const [owner, rules] of draft.sheets) {
    // Browsers ignore a face that a shadow root declares.
    if (rootOfSheet(owner, draft) !== draft.document) continue;
    forEachRule(rules, (rule) => {
      if (rule.at === 'font-face') found.push(rule);
    });
  }
  const faces = new Map(found.map((rule) => [rule, faceOfRule(rule)]));
  const wanted = faces.size > 0 ? wantedFaces([...faces.values()], draft, charactersOf(draft)) : undefined;

  function embed(rule: CssRule, base: string): CssRule | undefined {
    const face = faces.get(rule);
    const want = face && wanted?.get(face);
    if (!want) return undefined;
    const declarations = (rule.block ?? []).filter((item) => typeof item === 'string');
    const isNamed =
      (name: RegExp) =>
      (declaration: string): boolean =>
        name.test(splitDeclaration(declaration)[0]);
    const written = splitAtCommas(tokensOf(splitDeclaration(declarations.findLast(isNamed(/^src$/)) ?? '')[1])).map(
      (source) => textOf(source).trim(),
    );
    const urls = written
      .filter((source) => !UNREAD_FORMAT.test(source.slice(-300)))
      .flatMap((source) => urlsIn(source, base, snapshot));
    // The one that the page got is in its cache.
    const [url, ...alternatives] = urls.toSorted(
      (one, other) => Number(snapshot.live?.requests.has(other)) - Number(snapshot.live?.requests.has(one)),
    );
    if (want.file) alternatives.push(want.file);
    const { text, unused } = want;
    const reference =
      url && ({ url, alternatives, kind: 'font', from: snapshot, namedBy: base, text, unused } as const);
    if (reference && want.failed) report({ ...problemFor(reference, { reason: 'not-shown' }), weight: 'broken' });
    const file = reference && !want.failed && assets.embed(reference);
    const firstFile = written.findIndex((source) => !isLocal(source));
    const sources = written.flatMap((source, index) => {
      if (isLocal(source)) return source;
      return file && index === firstFile ? `url(${file})` : [];
    });
    // `font-display: optional` would leave a font unused that is right there.
    const others = declarations.filter(
      (declaration) => !isNamed(/^(src|font-display)$/)(declaration) && !declaration.includes('('),
    );
    return sources.length > 0 ? { ...rule, block: [...others, `src:${sources.join()}`] } : undefined;
  }

  editSheets(draft, (rules, owner) =>
    mapFaces(rules, snapshot.baseUrl, (rule, base) =>
      rootOfSheet(owner, draft) === draft.document ? embed(rule, base) : undefined,
    ),
  );
};

function mapFaces(
  items: CssItem[],
  outerBase: string,
  edit: (rule: CssRule, base: string) => CssRule | undefined,
): CssItem[] {
  return items.flatMap((item): CssItem | CssItem[] => {
    if (!isRule(item) || !item.block?.length) return item;
    const base = item.base ?? outerBase;
    if (item.at === 'font-face') return edit(item, base) ?? [];
    return item.block.some(isRule) ? { ...item, block: mapFaces(item.block, base, edit) } : item;
  });
}

function urlsIn(source: string, base: string, snapshot: Snapshot): string[] {
  const locations = addressesIn(source).flatMap((address) => locate(snapshot, address, base) ?? []);
  return locations.flatMap(({ url, alternatives = [] }) => [url, ...alternatives]).map((url) => url.replace(/#.*/, ''));
}
