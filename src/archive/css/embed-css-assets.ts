import { NOTHING } from '../assets/asset-store.ts';
import { addStyle, type Draft, ownFragment, select } from '../draft.ts';
import { embedImage, pixelsNeeded } from '../images/embed-image.ts';
import { mayBePixelArt } from '../images/pixel-art.ts';
import { locate } from '../locate.ts';
import type { Pass } from '../pass.ts';
import { declarationsIn, forEachDeclarationOf, PAINT_ATTRIBUTES } from './declarations-of.ts';
import { narrowImageSets } from './narrow-image-sets.ts';
import { forEachRule, mapDeclarations, splitDeclaration } from './parse-sheet.ts';
import { mayHoldUrl, replaceUrls } from './replace-urls.ts';
import { editSheets } from './sheet-owners.ts';

/** These took addresses in browsers that are long gone. */
const DEAD_PROPERTIES = /^(behavior|-ms-|-moz-binding|[*_])/;

/** Embeds what `url()` and `image-set()` name, in sheets and attributes. Font faces have a pass of their own. */
export const embedCssAssets: Pass = (draft, context) => {
  const { baseUrl } = draft.snapshot;
  let bases: Map<string, string> | undefined;

  function embedIn(declaration: string, written: string, element?: Element): string | undefined {
    if (!mayHoldUrl(declaration)) return declaration;
    const [property, value] = splitDeclaration(declaration);
    if (DEAD_PROPERTIES.test(property)) return undefined;
    const base = (property.startsWith('--') && (bases ??= basesOfUse(draft)).get(property)) || written;
    const embedded = replaceUrls(narrowImageSets(value, draft.snapshot.live?.pixelRatio ?? 1), (address) => {
      if (address.startsWith('#')) return address;
      const location = locate(draft.snapshot, address, base);
      if (!location || draft.snapshot.live?.photographed.has(location.url)) return NOTHING;
      const importance = property === 'cursor' ? 'minor' : undefined;
      const needed = element && pixelsNeeded(draft.live.get(element)?.size, draft);
      const exact = mayBePixelArt(draft, element);
      return (
        ownFragment(draft, location.url) ??
        embedImage({ ...location, namedBy: base, needed, exact, importance }, draft, context)
      );
    });
    if (embedded === undefined) context.report({ subject: 'image', reason: 'unsupported', weight: 'lost' });
    return embedded && `${property}:${embedded}`;
  }

  editSheets(draft, (rules) =>
    mapDeclarations(rules, { base: baseUrl }, (declaration, { rule, base }) =>
      rule?.at === 'font-face' ? declaration : embedIn(declaration, base),
    ),
  );
  for (const rules of draft.sheets.values()) {
    forEachRule(rules, (rule) => {
      // The defaults of a function's parameters are values too.
      if (rule.at === 'function')
        rule.prelude = splitDeclaration(embedIn(`defaults:${rule.prelude}`, rule.base ?? baseUrl) ?? '')[1];
    });
  }
  for (const element of select(draft, '[style*="("]')) {
    const style = element.getAttribute('style') ?? '';
    if (!mayHoldUrl(style)) continue;
    const base = draft.live.get(element)?.styleBase ?? baseUrl;
    element.setAttribute(
      'style',
      declarationsIn(style)
        .flatMap((declaration) => embedIn(declaration, base, element) ?? [])
        .join(';'),
    );
  }
  for (const element of select(draft, PAINT_ATTRIBUTES.map((name) => `[${name}*="("]`).join())) {
    for (const name of PAINT_ATTRIBUTES.filter((paint) => mayHoldUrl(element.getAttribute(paint) ?? ''))) {
      element.setAttribute(name, splitDeclaration(embedIn(`${name}:${element.getAttribute(name)}`, baseUrl) ?? '')[1]);
    }
  }
  for (const [element, { background }] of draft.live) {
    const picture = background !== undefined && draft.snapshot.pictures[background];
    if (picture && element.isConnected) addStyle(element, asBackground(context.assets.add(picture)));
  }
};

/** A photograph of a box's background takes the place of all its layers. The colour behind them stays. */
function asBackground(address: string): string {
  const layer = {
    image: `url(${address})`,
    position: '0 0',
    size: '100% 100%',
    origin: 'padding-box',
    attachment: 'scroll',
    'blend-mode': 'normal',
  };
  return Object.entries(layer)
    .map(([name, value]) => `background-${name}:${value}!important`)
    .join(';');
}

/**
 * An address in a custom property is relative to the sheet that uses the property, not the one that sets it:
 * https://drafts.csswg.org/css-variables/#syntax
 */
function basesOfUse(draft: Draft): Map<string, string> {
  const bases = new Map<string, string>();
  const passedOn = new Map<string, string[]>();
  const registered: string[] = [];
  forEachDeclarationOf(draft, (declaration, { rule, base }) => {
    const [property, value] = splitDeclaration(declaration);
    if (rule?.at === 'property' && property === 'syntax' && /url|image/.test(value))
      registered.push(rule.prelude.trim());
    const names = value.match(/(?<=var\(\s*)--[^\s,)]+/g) ?? [];
    if (property.startsWith('--')) passedOn.set(property, [...(passedOn.get(property) ?? []), ...names]);
    else for (const name of names) bases.set(name, base);
  });
  for (const [name, base] of bases)
    for (const inner of passedOn.get(name) ?? []) if (!bases.has(inner)) bases.set(inner, base);
  for (const name of registered) bases.delete(name);
  return bases;
}
