import type { Element as HastElement } from 'hast';
import { fromDom } from 'hast-util-from-dom';
import { defaultHandlers, type Handle, toMdast } from 'hast-util-to-mdast';
import type { BlockContent, Html } from 'mdast';
import { gfmToMarkdown } from 'mdast-util-gfm';
import { mathToMarkdown } from 'mdast-util-math';
import { toMarkdown } from 'mdast-util-to-markdown';
import { plainPage } from './plain-page.ts';

const EMPHASIS_TAGS = ['b', 'strong', 'i', 'em', 's', 'del', 'strike'] as const;

const valueOf = ({ properties }: HastElement): string => String(properties.dataValue);
const html = (value: string): Html => ({ type: 'html', value });

/** For what Markdown has no signs for. Without the tag, x squared would read "x2". */
const inItsTag: Handle = (state, element) => [
  html(`<${element.tagName}>`),
  ...state.all(element),
  html(`</${element.tagName}>`),
];

const emphasisBy =
  (withSigns: Handle): Handle =>
  (state, element, parent) =>
    ('dataAsTag' in element.properties ? inItsTag : withSigns)(state, element, parent);

/** By tag. Those that begin with `md-` are the placeholders that `plainPage` makes. */
const HANDLERS: Record<string, Handle> = {
  'md-reference': (_, reference) => ({ type: 'footnoteReference', identifier: valueOf(reference) }),
  'md-note': (state, note) => ({
    type: 'footnoteDefinition',
    identifier: valueOf(note),
    children: state.toFlow(state.all(note)) as BlockContent[],
  }),
  'md-formula': (_, formula) => ({ type: 'inlineMath', value: valueOf(formula) }),
  'md-block-formula': (_, formula) => ({ type: 'math', value: valueOf(formula) }),
  'md-markup': (_, markup) => html(valueOf(markup)),
  ...Object.fromEntries(EMPHASIS_TAGS.map((tag) => [tag, emphasisBy(defaultHandlers[tag])])),
  menu: defaultHandlers.ul,
  dialog: defaultHandlers.div,
  textarea: defaultHandlers.div,
  wbr: () => undefined,
  mark: inItsTag,
  sub: inItsTag,
  sup: inItsTag,
  ruby: inItsTag,
  rt: inItsTag,
  rp: inItsTag,
};

/** A flat page as GitHub's Markdown. The writer escapes whatever in the page's text a parser would take for markup. */
export function markdownOf(page: HTMLElement, url: string): string {
  const tree = toMdast(fromDom(plainPage(page, url)), { handlers: HANDLERS });
  return toMarkdown(tree, {
    bullet: '-',
    rule: '-',
    extensions: [gfmToMarkdown({ tablePipeAlign: false }), mathToMarkdown()],
  });
}
