// Random pages that try to run or load something. Whatever succeeds asks the test server for a path with "leak" in it.
import fc from 'fast-check';
import { HTML, MATHML, SVG, XLINK } from '../../src/archive/namespaces.ts';
import type { Snapshot, SnapshotElement, SnapshotNode } from '../../src/model/archive/snapshot.ts';

export interface HostilePage {
  /** Markup, or a tree that only a script could build. */
  page: string | SnapshotElement;
  mode: Snapshot['mode'];
  /** The files that the page may name. */
  markup: string;
  drawing: string;
  css: string;
}

const oneOf = (words: string) => fc.constantFrom(...words.trim().split(/\s+/));
const joined = (...parts: (string | fc.Arbitrary<string>)[]) =>
  fc.tuple(...parts.map((part) => (typeof part === 'string' ? fc.constant(part) : part))).map((all) => all.join(''));
const mostly = <Value>(usual: fc.Arbitrary<Value>, rare: fc.Arbitrary<Value>) =>
  fc.oneof({ arbitrary: usual, weight: 5 }, rare);
const several = (part: fc.Arbitrary<string>, maxLength: number) => fc.string({ unit: part, maxLength, size: 'max' });
const inAnyCase = (name: fc.Arbitrary<string>) =>
  mostly(
    name,
    name.map((text) => text.toUpperCase()),
  );
const asDataUrl = (type: string, text: string) => `data:${type};base64,${btoa(text)}`;

const RUN = 'fetch(`http://copies.test/leak-ran`)';
const LEAK = 'http://copies.test/leak';
const LOADING_DRAWING = `<svg xmlns="${SVG}" onload="${RUN}"><style>@import "${LEAK}";</style>
  <filter id="a"><feImage href="${LEAK}"/></filter><mask id="b"><image href="${LEAK}" width="9" height="9"/></mask></svg>`;

const address = fc.constantFrom(
  ...`/leak /leak.svg /leak.svg#a /leak.css /leak.html ${LEAK} //copies.test/leak data:,`.split(' '),
  ...['#a', '#b'].map((id) => asDataUrl('image/svg+xml', LOADING_DRAWING) + id),
  asDataUrl('text/css', `@import "${LEAK}";`),
  asDataUrl('text/html', `<img src="${LEAK}" onerror="${RUN}">`),
  `javascript:${RUN}`,
  ` java\tscript:${RUN}`,
);
const BREAKOUT = `<img src=/leak onerror=${RUN}>`;
const breakout = joined(
  oneOf(
    `" ' > "> --> ]]> &quot;> </style> </title> </textarea> </noscript> </xmp> </iframe> </template> </svg> <!-- <![CDATA[`,
  ),
  BREAKOUT,
);

const cssValue = fc.oneof(
  joined(oneOf(String.raw`url( URL( u\72l( \75rl( src(`), address, ')'),
  joined(oneOf(String.raw`url( image-set( -webkit-image-set( image\-set( image( var(--x, --f(`), '"', address, '")'),
  joined('"', fc.oneof(address, breakout), '"'),
  joined(
    oneOf('image-set( url( src('),
    oneOf('var(--x) --f() --a-gradient() attr(title) env(a,"/leak") if(else:"/leak")'),
    ')',
  ),
  oneOf('var(--x) --f() red'),
);
const property = oneOf(`background background-image content cursor list-style mask filter fill clip-path border-image
  shape-outside offset-path marker src result initial-value symbols --x`);
const cssNoise = fc.constantFrom(...Array.from('{}()[;"\'\\\n\0'), '/*', '*/', '<!--', ',auto', ' !important');
const declarations = several(mostly(joined(property, ':', cssValue, mostly(fc.constant(';'), cssNoise)), cssNoise), 4);
const prelude = fc.oneof(
  fc.constantFrom(
    '*',
    '*',
    '*::before',
    ':host',
    '@font-face{font-family:serif;',
    '@property --x{syntax:"*";inherits:true;',
  ),
  fc.constantFrom('@function --f()', '@function --a-gradient()', '@page', '@counter-style disc'),
  joined(oneOf(String.raw`@function @\66unction`), ' --f(--x:', cssValue, ')'),
  joined('[title="', breakout, '"],*'),
);
const cssRule = joined(prelude, '{', declarations, '}').map((rule) => rule.replace(';{', ';'));
const css = several(
  fc.oneof(
    { arbitrary: cssRule, weight: 4 },
    joined(oneOf(String.raw`@import @IMPORT @\69mport @namespace @layer`), ' ', cssValue, ';'),
    joined(oneOf('@media{ @layer{ @scope{ *{'), cssRule, '}'),
    cssNoise,
  ),
  5,
);

const named = (names: string, value: fc.Arbitrary<string>) => fc.tuple(inAnyCase(oneOf(names)), value);
const attribute: fc.Arbitrary<string[]> = fc.oneof(
  named(
    'src src href href xlink:href data poster background srcset imagesrcset action formaction ping xml:base',
    address,
  ),
  named('srcset imagesrcset', joined(address, oneOf(', ,,'), ' /leak 1x')),
  named('onload onerror onbegin ontoggle onfocus onclick', fc.constant(RUN)),
  named('style', declarations),
  named('fill filter mask clip-path cursor marker-start', cssValue),
  named('title id class value srcdoc name is data-sp-frame', fc.oneof(breakout, oneOf('a b attributes firstChild'))),
  named('rel', oneOf('stylesheet icon preload prefetch canonical manifest')).map((pair) => [...pair, 'as', 'image']),
  named('http-equiv', fc.constant('refresh')).map((pair) => [...pair, 'name', 'author', 'content', '0;url=/leak']),
  fc
    .tuple(
      named('attributeName', oneOf('href xlink:href fill mask cursor')),
      named('to from values', fc.oneof(cssValue, address)),
    )
    .map((pairs) => [...pairs.flat(), 'dur', '1s']),
  fc.constantFrom(['type', 'image'], ['encoding', 'text/html'], ['shadowrootmode', 'open'], ['color', 'red']),
  fc.constant(['width', '9', 'height', '9', 'open', '', 'autofocus', '', 'autoplay', '']),
);

const TAGS = {
  [HTML]: oneOf(`div p a img img picture source video track input button form select option selectedcontent table tr td
    details iframe object embed link link meta base title textarea noscript noembed xmp plaintext template frameset
    frame body head image my-part x:script`),
  [SVG]: oneOf(
    'svg svg g rect rect a image use filter feImage pattern set animate foreignObject desc title font meta link',
  ),
  [MATHML]: oneOf('math math mi mtext mglyph malignmark annotation-xml maction semantics table'),
};
const anyNamespace = fc.constantFrom(HTML, SVG, MATHML);

const trees = fc.letrec<Record<string, SnapshotNode>>((tie) => {
  const nodeIn = (own: keyof typeof TAGS) => {
    const namespace = mostly(fc.constant(own), anyNamespace);
    const inner = own === HTML ? mostly(tie(HTML), anyNamespace.chain(tie)) : mostly(tie(own), tie(HTML));
    const children = fc.array(inner, { maxLength: 4 });
    const attributes = fc.array(attribute, { maxLength: 4 }).map((pairs) => pairs.flat());
    const holding = (tag: string, text: fc.Arbitrary<string>) =>
      fc.record({ tag: inAnyCase(fc.constant(tag)), namespace, children: fc.tuple(text) });
    return fc.oneof(
      { maxDepth: 5, depthSize: 'large', depthIdentifier: 'tree' },
      fc.oneof(breakout, holding('style', css), holding('style', css), holding('script', fc.constant(RUN))),
      { weight: 6, arbitrary: fc.record({ tag: inAnyCase(TAGS[own]), namespace, attributes, children }) },
      children.map((nodes) => ({ tag: 'div', shadow: { children: nodes, adopted: [], closed: false } })),
    );
  };
  return { [HTML]: nodeIn(HTML), [SVG]: nodeIn(SVG), [MATHML]: nodeIn(MATHML) };
});

const nodesIn = (namespace: string) => fc.array(trees[namespace], { minLength: 2, maxLength: 5 });
const rooted = (tag: string, namespace: string) => nodesIn(namespace).map((children) => ({ tag, namespace, children }));
const body = fc.tuple(rooted('main', HTML), rooted('svg', SVG), rooted('math', MATHML));
const tree = fc.tuple(anyNamespace.chain(nodesIn), body).map(([inHead, children]) => ({
  tag: 'html',
  children: [
    { tag: 'head', children: inHead },
    { tag: 'body', children },
  ],
}));

const escaped = (text: string) => text.replace(/[&<>"]/g, (sign) => `&#${sign.charCodeAt(0)};`).replaceAll('\0', '');

/** As well-formed XML, or as HTML whose text is not escaped. */
function written(node: SnapshotNode, asXml: boolean): string {
  if (typeof node === 'string') return asXml ? escaped(node) : node;
  const { namespace = HTML, attributes = [], children = node.shadow?.children ?? [] } = node;
  const tag = asXml ? node.tag.replace(':', '-') : node.tag;
  const pairs = new Map(
    asXml
      ? [
          ['xmlns', namespace],
          ['xmlns:xlink', XLINK],
          ['xmlns:XLINK', 'other:'],
          ['xmlns:XML', 'other:x'],
        ]
      : [],
  );
  for (let index = 0; index < attributes.length; index += 2) pairs.set(attributes[index], attributes[index + 1]);
  const start = [tag, ...Array.from(pairs, ([name, value]) => `${name}="${escaped(value)}"`)].join(' ');
  return `<${start}>${children.map((child) => written(child, asXml)).join('')}</${tag}>`;
}

const markup = tree.map((root) => written(root, false));

export const hostilePage: fc.Arbitrary<HostilePage> = fc.record({
  page: fc.oneof(tree, tree, markup),
  mode: fc.constantFrom('standards', 'quirks'),
  markup,
  drawing: rooted('svg', SVG).map((root) => written(root, true)),
  css,
});
