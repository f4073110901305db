import { PNG } from 'pngjs';

/** A PNG in one colour, or with each pixel's colour from a function. */
export function png(
  width: number,
  height: number,
  colour: number[] | ((x: number, y: number) => number[]) = [11, 107, 58],
) {
  const picture = new PNG({ width, height });
  for (let index = 0; index < width * height; index++) {
    const [red, green, blue, alpha = 255] = Array.isArray(colour)
      ? colour
      : colour(index % width, Math.floor(index / width));
    picture.data.set([red, green, blue, alpha], index * 4);
  }
  return PNG.sync.write(picture);
}
