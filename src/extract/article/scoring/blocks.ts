import { collapseSpace } from '../../text.ts';
import { BLOCKS, lengthOfText } from '../prose.ts';
import type { Box } from './outline.ts';

/** A box that holds blocks: those from `start` up to, but not including, `end`. */
export interface Region {
  box: Box;
  parent?: Region;
  children: Region[];
  start: number;
  end: number;
  /** Its tag and first class, which the items of a list have in common. */
  kind: string;
  /** The same number for regions whose ancestors are of the same kinds. */
  path: number;
}

/** What is kept or dropped as one: a paragraph, a heading, a listing, a table's row, or a picture on its own. */
export interface Block {
  index: number;
  region: Region;
  /** The children of the region's box that it is made of, `to` not included. */
  from: number;
  to: number;
  text: string;
  length: number;
  /** The elements within it, with how much text each holds. */
  inlines: { box: Box; length: number }[];
  /** Each is a share of its text. */
  linked: number;
  byDefuddle: number;
  byReadability: number;
}

export interface Layout {
  blocks: Block[];
  /** Parents come before their children, and so the body first. */
  regions: Region[];
}

const BLOCK_TAGS = new Set([...BLOCKS.split(', '), 'caption', 'dialog', 'fieldset', 'legend', 'menu', 'hgroup']);
const CELL = /^t[dh]$/;
/** Some pages keep the whole article hidden until a script has run. */
const MOST_HIDDEN_SHARE = 0.4;

/** Cuts a page into blocks, in reading order. */
export function layoutOf(body: Box): Layout {
  const layout: Layout = { blocks: [], regions: [] };
  const { sizes, containers } = survey(body);
  const paths = new Map<string, number>();
  const mostHidden = MOST_HIDDEN_SHARE * (sizes.get(body) ?? 0);
  const isHidden = (box: Box): boolean => 'hidden' in box.attributes && (sizes.get(box) ?? 0) <= mostHidden;

  function visit(box: Box, parent: Region | undefined, withinLink: boolean): void {
    const kind = kindOf(box);
    const pathName = `${parent?.path} ${kind}`;
    const path = paths.get(pathName) ?? paths.size;
    paths.set(pathName, path);
    const region: Region = { box, parent, children: [], start: layout.blocks.length, end: 0, kind, path };
    layout.regions.push(region);
    const isLinked = withinLink || isLink(box);
    const isWhole = box.tag === 'pre' || isPlainRow(box, containers);
    let from = 0;
    const endRun = (to: number): void => {
      const run = readRun(box, from, to, isLinked, isHidden);
      if (run.length > 0 || run.inlines.length > 0 || box.tag === 'hr')
        layout.blocks.push({ index: layout.blocks.length, region, from, to, ...run });
      from = to + 1;
    };
    for (const [index, child] of isWhole ? [] : box.children.entries()) {
      if (typeof child === 'string' || !(BLOCK_TAGS.has(child.tag) || containers.has(child))) continue;
      endRun(index);
      if (!isHidden(child)) visit(child, region, isLinked);
    }
    endRun(box.children.length);
    region.end = layout.blocks.length;
    if (!parent || region.end > region.start) parent?.children.push(region);
    else layout.regions.pop();
  }

  visit(body, undefined, false);
  return layout;
}

/** How much text each box has, and which boxes have blocks within them. */
function survey(body: Box): { sizes: Map<Box, number>; containers: Set<Box> } {
  const [sizes, containers] = [new Map<Box, number>(), new Set<Box>()];
  const measure = (box: Box): number => {
    let size = 0;
    for (const child of box.children) {
      size += typeof child === 'string' ? child.trim().length : measure(child);
      if (typeof child !== 'string' && (BLOCK_TAGS.has(child.tag) || containers.has(child))) containers.add(box);
    }
    sizes.set(box, size);
    return size;
  };
  measure(body);
  return { sizes, containers };
}

function isPlainRow({ tag, children }: Box, containers: Set<Box>): boolean {
  return tag === 'tr' && children.every((cell) => typeof cell === 'string' || !containers.has(cell));
}

function isLink({ tag, attributes }: Box): boolean {
  return tag === 'a' && 'href' in attributes;
}

function kindOf({ tag, attributes }: Box): string {
  return `${tag}.${/[^\s\d]+/.exec(attributes.class ?? '')?.[0] ?? ''}`;
}

type Run = Omit<Block, 'index' | 'region' | 'from' | 'to'>;

function readRun(owner: Box, from: number, to: number, withinLink: boolean, isHidden: (box: Box) => boolean): Run {
  const inlines: Block['inlines'] = [];
  let [written, size, linked, byDefuddle, byReadability] = ['', 0, 0, 0, 0];
  const read = (node: Box | string, parent: Box, isLinked: boolean): void => {
    if (typeof node === 'string') {
      const { length } = node.trim();
      written += node;
      size += length;
      if (isLinked) linked += length;
      // Readability unwraps or replaces some inline elements, so only Defuddle's vote on them counts.
      if (parent.byDefuddle) byDefuddle += length;
      if (parent.byReadability || owner.byReadability) byReadability += length;
    } else if (!isHidden(node)) {
      const before = size;
      if (node.tag === 'br' || CELL.test(node.tag) || BLOCK_TAGS.has(node.tag)) written += ' ';
      for (const child of node.children) read(child, node, isLinked || isLink(node));
      inlines.push({ box: node, length: size - before });
    }
  };
  for (const node of owner.children.slice(from, to)) read(node, owner, withinLink);
  const text = collapseSpace(written);
  const shareOf = (part: number): number => part / (size || 1);
  return {
    text,
    length: lengthOfText(text),
    inlines,
    linked: shareOf(linked),
    byDefuddle: shareOf(byDefuddle),
    byReadability: shareOf(byReadability),
  };
}

/** A region and those around it, from the inside out. */
export function lineageOf(region: Region | undefined): Region[] {
  const lineage: Region[] = [];
  for (; region; region = region.parent) lineage.push(region);
  return lineage;
}
