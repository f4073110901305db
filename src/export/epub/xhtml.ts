import { COLOURS } from '../../model/marks/marks.ts';
import { languageTag } from '../language.ts';
import { xmlCharacters } from '../markup.ts';
import { validMath } from './mathml.ts';

const XHTML = 'http://www.w3.org/1999/xhtml';

const words = (list: string): Set<string> => new Set(list.split(' '));

const INLINE = words('a abbr b bdi br cite code del em i img ins kbd mark q ruby s samp small strong sub sup u var');
const TEXT_BLOCKS = words('p h1 h2 h3 h4 h5 h6 pre');
const OTHER_BLOCKS = words('blockquote dl figure hr ol table ul');
/** Blocks that mean nothing to a reading system, or that stand outside the one parent in which they are valid. */
const BOXES = words(
  'address article aside caption center dd details dialog div dt fieldset figcaption footer form header hgroup legend li main nav section summary td textarea th tr',
);
const RENAMED: Record<string, string> = { acronym: 'abbr', dfn: 'i', menu: 'ul', strike: 's', tt: 'code' };
const BLOCK_SELECTOR = [...TEXT_BLOCKS, ...OTHER_BLOCKS, ...BOXES, 'menu'].join();

const NUMBER_ATTRIBUTES: Record<string, string[]> = {
  img: ['width'],
  ol: ['start'],
  td: ['colspan', 'rowspan'],
  th: ['colspan', 'rowspan'],
};
const TEXT_ATTRIBUTES: Record<string, string[]> = { a: ['href'], abbr: ['title'], img: ['src', 'alt'] };

/** Serials often centre their scene breaks. */
const CLASSES_BY_STYLE: Record<string, (element: HTMLElement) => boolean> = {
  centered: (element) => element.style.textAlign === 'center' || element.matches('center, [align="center" i]'),
  'as-typed': ({ localName }) => localName === 'textarea',
};

/** The only valid content of a `dl`, as `childNamesOf` writes it. */
const TERMS_AND_DEFINITIONS = /^((dt,)+(dd,)+)+$/;

/** What the ancestors allow. */
interface Allowed {
  blocks: boolean;
  links: boolean;
}

export interface ValidTree {
  root: Element;
  /** The elements that the page's fragments name. They get an id only once something links to them. */
  anchors: Map<string, Element>;
}

/** Rebuilds any HTML as XHTML that the EPUB schema accepts. What is not valid where it stands becomes a plain box. */
export function validXhtml(page: Element): ValidTree {
  const output = document.implementation.createDocument(XHTML, 'html');
  const anchors = new Map<string, Element>();

  function make(name: string, source: Element | undefined, children: Node[], replacedTag?: string): Element {
    const element = output.createElementNS(XHTML, name);
    for (const child of children) element.append(child);
    if (!source) return element;
    copyAttributes(source, element, replacedTag);
    for (const anchor of [source.id, source.localName === 'a' && source.getAttribute('name')]) {
      if (anchor && !anchors.has(anchor)) anchors.set(anchor, element);
    }
    return element;
  }

  const childrenOf = (parent: Node, allowed: Allowed): Node[] =>
    [...parent.childNodes].flatMap((child) => convert(child, allowed));

  function convert(node: Node, allowed: Allowed): Node[] {
    if (node instanceof Text) return [output.createTextNode(xmlCharacters(node.data))];
    if (node instanceof MathMLElement) return [validMath(node, output)];
    if (!(node instanceof HTMLElement) || node.localName === 'rp') return [];
    const name = Object.hasOwn(RENAMED, node.localName) ? (RENAMED[node.localName] ?? '') : node.localName;
    if (!node.matches(BLOCK_SELECTOR)) return inline(name, node, allowed);
    if (allowed.blocks) return [block(name, node, allowed)];
    return [make('span', node, childrenOf(node, allowed), 'block')];
  }

  function inline(name: string, source: HTMLElement, allowed: Allowed): Node[] {
    const blocks = allowed.blocks && source.querySelector(BLOCK_SELECTOR) !== null;
    if (name === 'a' && allowed.links) return [make('a', source, childrenOf(source, { blocks, links: false }))];
    if (name === 'ruby' && isValidRuby(source)) return [make('ruby', source, rubyParts(source, allowed))];
    const children = childrenOf(source, { ...allowed, blocks });
    if (!blocks && INLINE.has(name) && name !== 'a' && name !== 'ruby') return [make(name, source, children)];
    const isBare = !source.matches('[id], [lang], [dir], [style], b, strong, i, em, s, del');
    return isBare ? children : [make(blocks ? 'div' : 'span', source, children, name)];
  }

  function rubyParts(ruby: Element, allowed: Allowed): Node[] {
    const within = { ...allowed, blocks: false };
    return [...ruby.childNodes].flatMap((child) =>
      isNamed(child, 'rt') ? make('rt', child, childrenOf(child, within)) : convert(child, within),
    );
  }

  function block(name: string, source: HTMLElement, allowed: Allowed): Element {
    const part = (element: Element): Element => make(element.localName, element, childrenOf(element, allowed));
    const text = (as: string, element: Element): Element =>
      make(as, element, childrenOf(element, { ...allowed, blocks: false }));

    if (name === 'p' && source.querySelector(BLOCK_SELECTOR))
      return make('div', source, childrenOf(source, allowed), 'p');
    if (TEXT_BLOCKS.has(name)) return text(name, source);
    if (name === 'ul' || name === 'ol') {
      const item = (child: Node): Element => (isNamed(child, 'li') ? part(child) : stray(convert(child, allowed)));
      return make(name, source, contentOf(source).map(item));
    }
    if (name === 'dl' && TERMS_AND_DEFINITIONS.test(childNamesOf(source))) {
      const parts = [...source.children].map((child) => (child.localName === 'dt' ? text('dt', child) : part(child)));
      return make('dl', source, parts);
    }
    if (name === 'figure') {
      const content = contentOf(source);
      const caption = [content.at(-1), content[0]].find((child) => child && isNamed(child, 'figcaption'));
      const parts = [...source.childNodes].flatMap((child) =>
        child === caption ? part(child as Element) : convert(child, allowed),
      );
      return make('figure', source, parts);
    }
    if (source instanceof HTMLTableElement && source.rows.length > 0) {
      const rows = Array.from(source.rows, (row) => make('tr', row, Array.from(row.cells, part)));
      const caption = source.caption ? [text('caption', source.caption)] : [];
      return make('table', source, [...caption, make('tbody', undefined, rows)]);
    }
    if (name === 'blockquote' || name === 'hr') return part(source);
    return make('div', source, childrenOf(source, allowed), name);
  }

  /** A list may hold only items, so anything else in it gets one without a bullet. */
  function stray(children: Node[]): Element {
    return Object.assign(make('li', undefined, children), { className: 'stray' });
  }

  return { root: make('div', page, childrenOf(page, { blocks: true, links: true })), anchors };
}

/** The names of replaced elements that the book's stylesheet knows as classes. */
const TAGS_KEPT_AS_CLASSES = words('b block dd del dt em figcaption i p s strong summary');

function copyAttributes(source: Element, target: Element, replacedTag = ''): void {
  const set = (name: string, value: string | null | undefined): void => {
    if (typeof value === 'string') target.setAttribute(name, xmlCharacters(value));
  };
  for (const name of TEXT_ATTRIBUTES[target.localName] ?? []) set(name, source.getAttribute(name));
  for (const name of NUMBER_ATTRIBUTES[target.localName] ?? [])
    set(name, /^[1-9]\d{0,3}$/.exec(source.getAttribute(name) ?? '')?.[0]);
  if (source instanceof HTMLOListElement && target.localName === 'ol') {
    set('type', /^[aAiI]$/.exec(source.type)?.[0]);
    set('reversed', source.reversed ? 'reversed' : undefined);
  }
  if (source.matches('ol > li') && target.localName === 'li')
    set('value', /^-?\d{1,9}$/.exec(source.getAttribute('value') ?? '')?.[0]);
  set('lang', languageTag(source.getAttribute('lang')));
  set('dir', /^(ltr|rtl|auto)$/.exec(source.getAttribute('dir')?.toLowerCase() ?? '')?.[0]);
  set(
    'class',
    COLOURS.find((colour) => source.matches(`mark[data-colour=${colour}]`)),
  );
  if (TAGS_KEPT_AS_CLASSES.has(replacedTag)) target.classList.add(replacedTag);
  for (const [name, has] of Object.entries(CLASSES_BY_STYLE))
    if (has(source as HTMLElement)) target.classList.add(name);
}

function isNamed(node: Node, name: string): node is Element {
  return node instanceof Element && node.localName === name;
}

function contentOf(parent: Element): ChildNode[] {
  return [...parent.childNodes].filter((child) => child instanceof Element || child.textContent?.trim());
}

/** The names of an element's children, each with a comma, to match against a content model. */
function childNamesOf(parent: Element): string {
  return contentOf(parent)
    .map((child) => `${child.nodeName.toLowerCase()},`)
    .join('');
}

/** A valid ruby starts with its base text, ends with an annotation, and holds no other. */
function isValidRuby(ruby: Element): boolean {
  const names = childNamesOf(ruby);
  const startsWithBase = !/^r[tp],/.test(names);
  const endsWithAnnotation = /\brt,(rp,)?$/.test(names);
  return startsWithBase && endsWithAnnotation && !ruby.querySelector('ruby');
}
