import { isToken, tokensIn } from '../asset-tokens.ts';
import { forEachDeclaration, mapDeclarations, splitDeclaration } from '../css/parse-sheet.ts';
import { declarationsIn } from '../css/declarations-of.ts';
import { addSheet, editSheets } from '../css/sheet-owners.ts';
import { addStyle, select } from '../draft.ts';
import type { Pass } from '../pass.ts';

/** A shared image cannot be saved from its context menu, which is not worth a few kilobytes. */
const LEAST_SAVING = 4000;
/** Chromium substitutes no custom property of more than 2 MB. */
const LARGEST_SHARED = 1_400_000;
const BLANK = 'data:image/gif;base64,R0lGODlhAQABAAAAACH5BAEKAAEALAAAAAABAAEAAAICTAEAOw==';
const TAKES_IMAGES = /^(background|(-webkit-)?mask|border-image|list-style|content|--)/;

/** A data: URL is written out wherever it is used. An image used many times goes in one custom property instead. */
export const shareRepeatedImages: Pass = async (draft, { assets, plan }) => {
  if (plan.settings.keepOriginalImages) return;
  const addressOf = (image: Element): string => image.getAttribute('src') ?? image.getAttribute('srcset') ?? '';
  const images = select(draft, 'img:is([src], [srcset$=x]):not(picture > source ~ *)').filter(
    (image) => isToken(addressOf(image)) && !addressOf(image).includes('#'),
  );
  const styled = select(draft, '[style*="data:asset"]');

  const counts = new Map<string, number>();
  const count = (text: string): void =>
    tokensIn(text).forEach((token) => counts.set(token, (counts.get(token) ?? 0) + 1));
  const countIn = (declaration: string): void => {
    if (TAKES_IMAGES.test(declaration)) count(declaration);
  };
  images.map(addressOf).forEach(count);
  for (const element of styled) declarationsIn(element.getAttribute('style') ?? '').forEach(countIn);
  for (const rules of draft.sheets.values()) forEachDeclaration(rules, { base: '' }, countIn);

  const names = new Map<string, string>();
  for (const [token, uses] of counts) {
    const arrived = uses > 1 ? await assets.sizeOf(token, 'arrived') : 0;
    const size = arrived > LARGEST_SHARED ? await assets.sizeOf(token, 'shrunk') : arrived;
    if (size * (uses - 1) >= LEAST_SAVING && size <= LARGEST_SHARED) names.set(token, `--sp-image-${names.size}`);
  }
  if (names.size === 0) return;

  const share = (declaration: string): string => {
    if (!declaration.includes('data:asset') || !TAKES_IMAGES.test(declaration)) return declaration;
    const [property, value] = splitDeclaration(declaration);
    // With var() in it, a value that browsers reject would no longer leave the one before it in force.
    if (!CSS.supports(property, value.replace(/!\s*important$/i, ''))) return declaration;
    return declaration.replace(/url\((data:asset;[\w-]+;)\)/g, (whole, token: string) =>
      names.has(token) ? `var(${names.get(token)})` : whole,
    );
  };
  editSheets(draft, (rules) => mapDeclarations(rules, { base: '' }, share));
  for (const element of styled)
    element.setAttribute(
      'style',
      declarationsIn(element.getAttribute('style') ?? '')
        .map(share)
        .join(';'),
    );
  for (const image of images) {
    const [token = '', density] = addressOf(image).split(' ');
    if (!names.has(token)) continue;
    addStyle(
      image,
      density ? `content:image-set(var(${names.get(token)}) ${density})` : `content:var(${names.get(token)})`,
    );
    image.removeAttribute('srcset');
    image.setAttribute('src', BLANK);
  }
  addSheet(draft, draft.document, `:root{${Array.from(names, ([token, name]) => `${name}:url(${token})`).join(';')}}`);
};
