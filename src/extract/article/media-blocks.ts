import { nodesOf, type Sources } from './outline-of.ts';
import { CAPTION, isIllustration, leadsAway, LONGEST_CAPTION } from './pictures.ts';
import { type Block, lineageOf } from './scoring/blocks.ts';
import { type Total, totalOf } from './scoring/text-blocks.ts';

/** In blocks. */
const NEAR = 4;

/** The pictures, players, formulas and rules that go with the chosen texts, and their captions. */
export function mediaBlocksOf(blocks: Block[], texts: Set<number>, sources: Sources): Block[] {
  const media = [...blocksWithoutText(blocks, texts), ...picturesIn(blocks, texts, sources)];
  return [...media, ...captionsOf(media, blocks, sources)];
}

function chosenLengthOf(blocks: Block[], texts: Set<number>): Total {
  return totalOf(blocks, ({ index, length }) => (texts.has(index) ? length : 0));
}

/** The model reads only text. Pictures, formulas and rules go with the nearest text around them. */
function blocksWithoutText(blocks: Block[], texts: Set<number>): Block[] {
  const lengthIn = totalOf(blocks, ({ length }) => length);
  const chosenIn = chosenLengthOf(blocks, texts);
  return blocks.filter(({ index, length, region }) => {
    // A figure's own caption does not count.
    const outer = lineageOf(region).findLast(({ box }) => box.tag === 'figure')?.parent ?? region;
    const around = length === 0 && lineageOf(outer).find((box) => lengthIn(box) > 0);
    if (!around || chosenIn(around) * 2 < lengthIn(around)) return false;
    const isAmidText =
      chosenIn({ start: around.start, end: index }) > 0 && chosenIn({ start: index, end: around.end }) > 0;
    return isAmidText || chosenIn({ start: index - NEAR, end: index + NEAR }) > 0;
  });
}

/** The large pictures in the text or at its edges. */
function picturesIn(blocks: Block[], texts: Set<number>, sources: Sources): Block[] {
  const lengthIn = totalOf(blocks, ({ length }) => length);
  const chosenIn = chosenLengthOf(blocks, texts);
  return blocks.filter((block) => {
    const pictures = block.inlines.flatMap(({ box }) => (box.tag === 'img' ? box : []));
    const picture = pictures.find((box) => isPictureOfText(sources.get(box)?.element));
    if (!picture) return false;
    const lineage = lineageOf(block.region);
    const apart = lineage.findLast((region) => chosenIn(region) === 0);
    const { start, end } = apart ?? { start: block.index, end: block.index + 1 };
    const around = apart?.parent ?? block.region;
    const standsInText =
      lengthIn({ start, end }) <= LONGEST_CAPTION && chosenIn(around) * 2 > lengthIn(around) - lengthIn({ start, end });
    const isNearText = chosenIn({ start: start - NEAR, end: end + NEAR }) > 0;
    return isNearText && (standsInText || picture.byDefuddle || picture.byReadability);
  });
}

/** A picture whose size is not known may be large. */
function isPictureOfText(image: Element | undefined): boolean {
  if (!image || image.closest('aside, nav, footer')) return false;
  return isIllustration(image) || (image.matches(':not([width]), [width$="%"]') && !leadsAway(image));
}

/** The model often takes a caption for clutter. */
function captionsOf(kept: Block[], blocks: Block[], sources: Sources): Block[] {
  const lengthIn = totalOf(blocks, ({ length }) => length);
  const pictures = kept.filter(({ inlines }) => inlines.some(({ box }) => /^(img|video|iframe|canvas)$/.test(box.tag)));
  return pictures.flatMap(({ region }) => {
    const figure = lineageOf(region).findLast((around) => lengthIn(around) <= LONGEST_CAPTION) ?? region;
    return blocks.slice(figure.start, figure.end).filter((part) => isCaption(part, sources));
  });
}

function isCaption(block: Block, sources: Sources): boolean {
  const [first] = nodesOf(block, sources).filter((node) => node instanceof Element);
  const boxes = [first?.firstElementChild, first, sources.get(block.region.box)?.element];
  return block.length > 0 && boxes.some((box) => box?.closest(`figure, figcaption, ${CAPTION}`));
}
