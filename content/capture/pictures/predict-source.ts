import { parseSrcset } from 'srcset';
import { splitAtCommas, textOf, tokensOf } from '../../../src/archive/css/tokens.ts';
import { orNothing } from '../../../src/model/or-nothing.ts';

const SHOWN_TYPE = /^$|png|jpe?g|gif|webp|avif|svg/i;
const SIZE = /^(.*?)\s*((?:calc|min|max|clamp)\(.*\)|\S+)$/s;

/** The file that the browser will choose for an image that it has not loaded yet. Empty where there is no choice. */
export function predictSource(image: HTMLImageElement): string {
  const sources =
    image.parentElement instanceof HTMLPictureElement ? [...image.parentElement.querySelectorAll('source')] : [];
  const { srcset, sizes } =
    sources.find((source) => source.srcset && SHOWN_TYPE.test(source.type) && matchMedia(source.media).matches) ??
    image;
  if (!srcset) return '';
  const slot = slotWidth(sizes, image);
  const candidates = parseSrcset(srcset).map(({ url, width, density = 1 }) => ({
    url,
    density: width ? width / slot : density,
  }));
  if (srcset === image.srcset && image.src && !/\dw\b/.test(srcset)) candidates.push({ url: image.src, density: 1 });
  candidates.sort((one, other) => one.density - other.density);
  const chosen = candidates.find(({ density }) => density >= devicePixelRatio) ?? candidates.at(-1);
  return URL.parse(chosen?.url ?? '', image.baseURI)?.href ?? '';
}

function slotWidth(sizes: string, image: HTMLImageElement): number {
  for (const size of splitAtCommas(tokensOf(sizes))) {
    const [, condition = '', length = ''] = SIZE.exec(textOf(size).trim()) ?? [];
    const width = matchMedia(condition).matches && (length === 'auto' ? image.width : inPixels(length));
    if (width) return width;
  }
  return innerWidth;
}

function inPixels(length: string): number {
  const units: Record<string, number> = { vw: innerWidth / 100, vh: innerHeight / 100, em: 16, rem: 16 };
  const absolute = length.replace(
    /([\d.]+)(vw|vh|r?em)/g,
    (_, amount: string, unit: string) => `${Number(amount) * (units[unit] ?? 1)}px`,
  );
  return orNothing(() => new DOMMatrix(`translateX(${absolute})`).e) ?? 0;
}
