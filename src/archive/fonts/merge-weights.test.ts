import { expect, test } from 'vitest';
import { sampleArchive } from '../../testing/sample-archive.ts';

const face = (weight, file = 'latin', range = 'U+0-FF') =>
  `@font-face{font-family:F;font-weight:${weight};unicode-range:${range};src:url(${file}.woff2)}`;
const cyrillic = (weight) => face(weight, 'cyrillic', 'U+400-4FF');

test.each([
  ['one file at three weights', face(700) + face(400) + face(500), ['400 700']],
  ['each part of a split font', face(400) + cyrillic(400) + face(700) + cyrillic(700), ['400 700', '400 700']],
  ['no weights with other parts', face(400) + cyrillic(400) + face(700), ['400', '400', '700']],
  ['no weights around another file', face(400) + face(500, 'medium') + face(700), ['400', '500', '700']],
  ['no weights around one that a rule asks for', `${face(400)}${face(700)}p:hover{font:600 1em F}`, ['400', '700']],
  ['no weights under a condition', `${face(400)}@media print{${face(700)}}`, ['400', '700']],
])('merges %s', async (_, css, weights) => {
  const { html } = await sampleArchive(`<style>${css}p{font-family:F}</style><p>Text и текст`);
  expect(html.match(/(?<=font-weight:)[\d ]+/g)).toEqual(weights);
});
