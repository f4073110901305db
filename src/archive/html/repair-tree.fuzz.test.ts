import fc from 'fast-check';
import { expect, test } from 'vitest';
import { checkProperty } from '../../testing/check-property.ts';
import { HTML, MATHML, SVG } from '../namespaces.ts';
import { sampleArchive } from '../../testing/sample-archive.ts';

const TAGS =
  `p div span a b nobr form button h1 h2 ul li dl dt dd table caption colgroup tbody tr td th select option optgroup ruby rt rb pre
  section label body html xmp marquee my-widget text view details summary`.split(/\s+/);
const TEXTS = ['text', '\nline', '<b>&amp;', '</div>', '"quoted"', '--><script>alert(1)</script>', ' '];

/** A tab that showed all of it. A browser would hide a form among a table's rows, and its text would go. */
const SHOWN_WHOLE = {
  window: {},
  sheets: [],
  adopted: [],
  requests: new Map(),
  earlierBases: [],
  fonts: { faces: [], uses: [] },
  registeredProperties: [],
};

const attributes = fc.constantFrom(
  [],
  ['title', '"></textarea><img src=x onerror=alert(1)>'],
  ['onclick', 'alert(1)'],
  ['href', 'javascript:alert(1)'],
  ['class', 'a/'],
);
const { node } = fc.letrec((tie) => {
  const children = fc.array(tie('node'), { maxLength: 3 });
  return {
    node: fc.oneof(
      { maxDepth: 6, depthSize: 'xlarge' },
      fc.constantFrom(...TEXTS),
      fc.record({ tag: fc.constantFrom('hr', 'br', 'input', 'col'), attributes }),
      fc.record({ tag: fc.constant('textarea'), children: fc.array(fc.constantFrom(...TEXTS), { maxLength: 1 }) }),
      { weight: 12, arbitrary: fc.record({ tag: fc.constantFrom(...TAGS), attributes, children }) },
      children.map((inner) => ({
        tag: 'svg',
        namespace: SVG,
        children: [{ tag: 'foreignObject', namespace: SVG, children: inner }],
      })),
      children.map((inner) => ({
        tag: 'math',
        namespace: MATHML,
        children: [{ tag: 'mtext', namespace: MATHML, children: inner }],
      })),
      children.map((inner) => ({ tag: 'div', shadow: { children: inner, adopted: [], closed: false } })),
    ),
  };
});

/** A tree's outline. A repair may add a table body, rename an element, and drop a form that holds nothing. */
const outline = (tag, inner, shadow) =>
  tag === 'tbody' ? inner : tag === 'form' && !inner ? '' : `(${tag}${shadow ? `[${shadow}]` : ''} ${inner})`;
const meant = (one) =>
  typeof one === 'string'
    ? one
    : outline(one.tag, (one.children ?? []).map(meant).join(''), one.shadow?.children.map(meant).join(''));
function parsed(one) {
  if (one instanceof Text) return one.data;
  const inside = (parent) =>
    [...(parent?.childNodes ?? [])]
      .filter(({ localName }) => localName !== 'style')
      .map(parsed)
      .join('');
  return outline(one.localName.replace(/^sp-/, ''), inside(one), inside(one.shadowRoot));
}

test('parsing the output of a random tree gives the tree that was meant, with nothing active in it', async () => {
  const property = fc.asyncProperty(fc.array(node, { maxLength: 4 }), async (children) => {
    const body = { tag: 'body', children: [{ tag: 'main', children }] };
    const tree = new Blob([JSON.stringify({ tag: 'html', namespace: HTML, children: [{ tag: 'head' }, body] })]);
    const { html } = await sampleArchive({
      url: 'about:blank',
      baseUrl: 'about:blank',
      encoding: 'UTF-8',
      mode: 'standards',
      tree,
      pictures: [],
      frames: new Map(),
      problems: [],
      live: SHOWN_WHOLE,
    });
    expect(parsed(Document.parseHTMLUnsafe(html).body)).toBe(meant(body));
    expect(html).not.toMatch(/ onclick|href="?javascript/);
  });
  await checkProperty(property, 300);
});
