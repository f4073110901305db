import type { Opinions } from './opinions.ts';
import type { Block } from './scoring/blocks.ts';
import type { Box, Outline } from './scoring/outline.ts';
import { HIDDEN } from './unseen.ts';

const UNREAD = /^(script|style|template|noscript|link|meta|source|track)$/;
/** Their insides are no running text. */
const OPAQUE = /^(svg|math|select|textarea|video|audio|canvas|iframe|object)$/;
const ATTRIBUTES =
  'id class role itemprop itemtype href rel type width datetime aria-hidden aria-label data-testid data-component'.split(
    ' ',
  );
const LONGEST_VALUE = 300;

/** The element that each box stands for, and the node of each of its children. */
export type Sources = Map<Box, { element: Element; nodes: ChildNode[] }>;

export function outlineOf(document: Document, url: string, opinions: Opinions): { outline: Outline; sources: Sources } {
  const sources: Sources = new Map();
  const hidden = new Set(document.body.querySelectorAll(HIDDEN));

  function boxOf(element: Element): Box {
    const attributes: Box['attributes'] = hidden.has(element) ? { hidden: '' } : {};
    for (const name of element.getAttributeNames()) {
      if (ATTRIBUTES.includes(name)) attributes[name] = (element.getAttribute(name) ?? '').slice(0, LONGEST_VALUE);
    }
    const nodes = OPAQUE.test(element.localName) ? [] : [...element.childNodes].filter(isRead);
    const box: Box = {
      tag: element.localName,
      attributes,
      byDefuddle: opinions.byDefuddle.has(element),
      byReadability: opinions.byReadability.has(element),
      children: nodes.map((node) => (node instanceof Element ? boxOf(node) : (node.nodeValue ?? ''))),
    };
    sources.set(box, { element, nodes });
    return box;
  }

  const { title, description, schemaOrgData } = opinions.defuddle;
  const schemaTypes = JSON.stringify(schemaOrgData ?? '').matchAll(/"@type":\[?"(\w+)/g);
  const openGraphType = document.querySelector('meta[property="og:type"]')?.getAttribute('content');
  const types = [`og:${openGraphType ?? ''}`, ...new Set(Array.from(schemaTypes, ([, type]) => type))].join(' ');
  return { outline: { url, title: title || document.title, description, types, body: boxOf(document.body) }, sources };
}

function isRead(node: Node): boolean {
  return node instanceof Text || (node instanceof Element && !UNREAD.test(node.localName));
}

export function nodesOf({ region, from, to }: Block, sources: Sources): ChildNode[] {
  const source = sources.get(region.box);
  if (!source) return [];
  const isAll = from === 0 && to === source.nodes.length && region.parent;
  return isAll ? [source.element] : source.nodes.slice(from, to);
}
