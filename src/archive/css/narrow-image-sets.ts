import { closerOf, functionName, splitAtCommas, textOf, tokensOf } from './tokens.ts';

const SHOWN_TYPES = /image\/(png|apng|jpeg|gif|webp|avif|svg)/;
const DOTS_PER_PIXEL: Record<string, number> = { x: 1, dppx: 1, dpi: 96 };

/** Leaves each `image-set()` in a value only the image that a screen of this density shows. */
export function narrowImageSets(value: string, pixelRatio: number): string {
  const tokens = value.includes('image-set(') ? tokensOf(value) : [];
  const start = tokens.findIndex((token) => functionName(token).endsWith('image-set'));
  if (start < 0) return value;
  const end = closerOf(tokens, start);
  const options = splitAtCommas(tokens.slice(start + 1, end))
    .map((option) => {
      const [, amount = '1', unit = 'x'] =
        option.map(({ text }) => /^([\d.]+)(x|dppx|dpi)$/.exec(text)).find(Boolean) ?? [];
      return { text: textOf(option), density: Number(amount) / (DOTS_PER_PIXEL[unit] ?? 1) };
    })
    .filter(({ text }) => SHOWN_TYPES.test(/type\((.*?)\)/.exec(text)?.[1] ?? 'image/png'))
    .sort((one, other) => one.density - other.density);
  const chosen = options.find(({ density }) => density >= pixelRatio) ?? options.at(-1);
  return (
    textOf(tokens.slice(0, start + 1)) + (chosen?.text ?? '') + narrowImageSets(textOf(tokens.slice(end)), pixelRatio)
  );
}
