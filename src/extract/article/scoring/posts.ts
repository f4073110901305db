import { type Block, lineageOf, type Region } from './blocks.ts';
import { DATE } from './features.ts';
import { namesOf } from './names.ts';
import type { ScoredPage } from './score-blocks.ts';
import { groupedBy, type Total, totalOf } from './text-blocks.ts';

const POST = /^(answers?|questions?|reply|replies|message|msg)$/;
const WRITER = /^(author|user(name)?|nick(name)?|poster|creator|hnuser)$/;
const TIME = /^(<time|(post)?date|time(stamp)?|age|relativetime)$/;
const LONGEST_CREDIT = 120;
const LEAST_SHARE_OF_BEST = 0.4;

/** In a thread, the text of every post, however short, with who wrote it and when. */
export function blocksOfPosts(page: ScoredPage, chosen: Set<number>): Block[] {
  const { blocks } = page.layout;
  const bodies = postBodiesOf(page, chosen);
  const starts = new Set(bodies.map(({ start }) => start));
  const bodiesIn = totalOf(blocks, ({ index }) => Number(starts.has(index)));
  const scores = new Map(page.textBlocks.map(({ index }, at) => [index, page.scores[at]]));
  const scoreOf = ({ index }: Block): number => scores.get(index) ?? 0;
  return bodies.flatMap((body) => {
    const post = lineageOf(body).findLast((region) => bodiesIn(region) === 1) ?? body;
    const credits = [...blocks.slice(post.start, body.start), ...blocks.slice(body.end, post.end)].filter(
      ({ length }) => length > 1 && length < LONGEST_CREDIT,
    );
    const writer = credits.find((block) => isNamed(block, WRITER));
    const hasTime = credits.some(({ index, text }) => chosen.has(index) && DATE.test(text));
    const time = credits.find((block) => isNamed(block, /^<time$/)) ?? credits.find((block) => isNamed(block, TIME));
    // A post may end in a signature or a row of buttons, which the model knows well.
    const inBody = blocks.slice(body.start, body.end).filter(({ length }) => length > 0);
    const best = inBody.reduce((most, block) => Math.max(most, scoreOf(block)), 0);
    const text = inBody.filter((block) => scoreOf(block) >= best * LEAST_SHARE_OF_BEST);
    return [...text, writer ?? [], hasTime ? [] : (time ?? [])].flat();
  });
}

/** Of the kinds of box that repeat and hold most of the chosen text, the one that holds least else. */
export function postBodiesOf({ layout: { blocks, regions }, kind }: ScoredPage, chosen: Set<number>): Region[] {
  const lengthIn = totalOf(blocks, ({ length }) => length);
  const chosenIn = totalOf(blocks, ({ index, length }) => (chosen.has(index) ? length : 0));
  const sumOver = (group: Region[], total: Total): number => group.reduce((sum, one) => sum + total(one), 0);
  const sizeIfChosen: Total = (span) => (chosenIn(span) > 0 ? lengthIn(span) : 0);
  const half = chosenIn({ start: 0, end: blocks.length }) / 2;
  const named = regions.filter(({ box }) => box.attributes.class && box.tag !== 'p');
  const [bodies = []] = [...groupedBy(named, (region) => region.kind).values()]
    .filter((group) => group.length > 1 && group.every((region, at) => region.start >= (group[at - 1]?.end ?? 0)))
    .filter((group) => sumOver(group, chosenIn) > half)
    .sort((one, other) => sumOver(one, sizeIfChosen) - sumOver(other, sizeIfChosen) || other.length - one.length);
  const isNamedPost = (body: Region): boolean =>
    lineageOf(body)
      .slice(0, 4)
      .some(({ box }) => namesOf(box).some((name) => POST.test(name)));
  return kind === 'thread' || bodies.every(isNamedPost) ? bodies : [];
}

function isNamed({ region, inlines }: Block, pattern: RegExp): boolean {
  const boxes = [region.box, ...inlines.filter(({ length }) => length > 0).map(({ box }) => box)];
  return boxes.some((box) => namesOf(box).some((name) => pattern.test(name)));
}
