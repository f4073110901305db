import { expect, test } from 'vitest';
import { dataUrlOf } from '../../../archive/data-url.ts';
import { archiveOfCopy } from './archive-of-copy.ts';

const DRAWING = `<svg xmlns="http://www.w3.org/2000/svg"><image href="data:image/png;base64,${'A+/b'.repeat(100)}"/></svg>`;

test.each([
  ['a PNG', new Blob(['pixels'], { type: 'image/png' })],
  ['a drawing', new Blob([DRAWING], { type: 'image/svg+xml' })],
])(
  'a stored copy with %s becomes an archive again, and text that looks like an address stays text',
  async (_, image) => {
    const url = await dataUrlOf(image);
    const page = (address) =>
      `<style>p{background:url(${address})}</style><img srcset="${address} 2x" alt="${url}"><pre>\n\n&lt;img src="${url}"></pre>` +
      `<p><template shadowrootmode="open"><img src=${address}></template><iframe srcdoc="<img src=&quot;${address}&quot;>"></iframe>`;
    const { html, assets } = await archiveOfCopy(new Blob([page(url)]), {});
    const [[token, { body }], ...more] = assets;
    expect([html, more, body.type]).toEqual([page(token), [], image.type]);
    expect(await body.bytes()).toEqual(await image.bytes());
  },
);

test('an address that we would write in another way stays in the markup', async () => {
  const page = '\uFEFF<img src="data:image/png;base64,AA"><img src="data:image/PNG;base64,AAAA">';
  expect(await archiveOfCopy(new Blob([page]), {})).toEqual({ html: page, assets: new Map() });
});
