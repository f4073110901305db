import { expect, test } from 'vitest';
import { shrinkImage } from './shrink-image.ts';

async function picture(width, height, colourAt, type = 'image/png') {
  const pen = new OffscreenCanvas(width, height).getContext('2d');
  const pixels = pen.createImageData(width, height);
  for (let index = 0; index < width * height; index++)
    pixels.data.set(colourAt(index % width, Math.floor(index / width)), index * 4);
  pen.putImageData(pixels, 0, 0);
  return pen.canvas.convertToBlob({ type, quality: 0.98 });
}

async function shown(blob) {
  const image = Object.assign(new Image(), { src: URL.createObjectURL(blob) });
  await image.decode();
  const pen = new OffscreenCanvas(image.naturalWidth, image.naturalHeight).getContext('2d');
  pen.drawImage(image, 0, 0);
  return pen.getImageData(0, 0, image.naturalWidth, image.naturalHeight);
}

const grain = (x, y) => Math.imul(x * 7919 + y * 104_729, 0x9e_37_79_b1) >>> 29;
const photo = (x, y) => [x / 4 + grain(x, y), y / 3 + grain(y, x), 120, x < 50 ? 0 : 255];

test('a photograph gets fewer pixels, and keeps its natural size and transparency', async () => {
  const original = await picture(800, 600, photo);
  const [whole, fewer] = [await shrinkImage(original), await shrinkImage(original, [200, 100])];
  expect(whole.size).toBeLessThan(original.size / 4);
  expect(fewer.size).toBeLessThan(whole.size);
  const { width, height, data } = await shown(fewer);
  expect([width, height, data[3], data.at(-1)]).toEqual([800, 600, 0, 255]);
});

test('a screenshot loses no pixel', async () => {
  const original = await picture(600, 400, (x, y) =>
    y % 12 < 8 && grain(x, y) === 0 ? [200, 0, 0, 255] : [255, 255, 255, 255],
  );
  const [before, after] = [await shown(original), await shown(await shrinkImage(original))];
  expect(after.data.every((value, index) => value === before.data[index])).toBe(true);
});

test('a photograph keeps the way that its camera was held', async () => {
  const jpeg = await picture(400, 200, photo, 'image/jpeg');
  const quarterTurn = Uint8Array.fromHex('ffe100224578696600004d4d002a00000008000101120003000000010006000000000000');
  const { width, height } = await shown(
    await shrinkImage(new Blob([jpeg.slice(0, 2), quarterTurn, jpeg.slice(2)], { type: jpeg.type })),
  );
  expect([width, height]).toEqual([200, 400]);
});

test('an animation is left alone', async () => {
  const frame = '21f904000a0000002c0000000001000100000202440100';
  const gif = (frames) =>
    new Blob(
      [Uint8Array.fromHex(`47494638396101000100800000ffffff000000${frame.repeat(frames)}3b`), new Uint8Array(9000)],
      { type: 'image/gif' },
    );
  expect(await shrinkImage(gif(1))).toBeDefined();
  expect(await shrinkImage(gif(2))).toBeUndefined();
});
