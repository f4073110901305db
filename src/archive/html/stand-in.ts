import { addSheet } from '../css/sheet-owners.ts';
import { type Draft, retag, rootOf } from '../draft.ts';

const heading = (size: number, margin: number): [string, string] => [
  'heading',
  `display:block;font-size:${size}em;margin-block:${margin}em;font-weight:bold`,
];
const CELL = 'display:table-cell;vertical-align:inherit;padding:1px';
const PREFORMATTED = 'display:block;margin-block:1em;font-family:monospace;white-space:pre';

/** The role and the style that a browser gives each tag. */
const DEFAULTS: Record<string, [role: string, css: string]> = {
  p: ['paragraph', 'display:block;margin-block:1em'],
  a: ['', 'color:LinkText;text-decoration:underline'],
  form: ['', 'display:block'],
  button: [
    'button',
    [
      'display:inline-block;box-sizing:border-box;padding:1px 6px;border:2px outset ButtonBorder',
      'background:ButtonFace;color:ButtonText',
      'font:13.333px Arial;text-align:center;align-content:center',
    ].join(';'),
  ],
  nobr: ['', 'white-space:nowrap'],
  li: ['listitem', 'display:list-item'],
  dt: ['term', 'display:block'],
  dd: ['definition', 'display:block;margin-inline-start:40px'],
  h1: heading(2, 0.67),
  h2: heading(1.5, 0.83),
  h3: heading(1.17, 1),
  h4: heading(1, 1.33),
  h5: heading(0.83, 1.67),
  h6: heading(0.67, 2.33),
  table: ['table', 'display:table;box-sizing:border-box;border-collapse:separate;border-spacing:2px;text-indent:0'],
  caption: ['caption', 'display:table-caption;text-align:center'],
  colgroup: ['', 'display:table-column-group'],
  col: ['', 'display:table-column'],
  thead: ['rowgroup', 'display:table-header-group;vertical-align:middle'],
  tbody: ['rowgroup', 'display:table-row-group;vertical-align:middle'],
  tfoot: ['rowgroup', 'display:table-footer-group;vertical-align:middle'],
  tr: ['row', 'display:table-row;vertical-align:middle'],
  td: ['cell', CELL],
  th: ['columnheader', `${CELL};font-weight:bold;text-align:center`],
  html: ['', 'display:block'],
  head: ['', 'display:none'],
  body: ['', 'display:block;margin:8px'],
  option: ['option', 'display:block'],
  xmp: ['', PREFORMATTED],
  listing: ['', PREFORMATTED],
  plaintext: ['', PREFORMATTED],
};

/** Gives an element a tag that the parser leaves where it is, and its own default style in the weakest layer. */
export function standIn(element: Element, draft: Draft): Element {
  const original = element.localName;
  const tag = `sp-${original.toLowerCase().replace(/[^a-z\d]/g, '-')}`;
  const hasDefaults = Object.hasOwn(DEFAULTS, original) && !element.matches('a:not([href])');
  const [role, css] = (hasDefaults ? DEFAULTS[original] : undefined) ?? [];
  const successor = retag(draft, element, tag);
  successor.removeAttribute('href');
  if (role && !successor.hasAttribute('role')) successor.setAttribute('role', role);
  if (css) addSheet(draft, rootOf(successor), `@layer{${tag}{${css}}}`);
  return successor;
}
