import { isPostId } from '../../model/address/post-address.ts';
import { lengthOf } from '../article/prose.ts';

const POST_BODY = /(message|post|entry)[-_]?(body|text|content)|(^|\s)(content|cooked|inner)(\s|$)/i;
const BESIDE_THE_TEXT = '[class*=signature i], [id*=signature i], [class*=lastedit i], [class*=reaction i], footer';

/** Takes the text of one post out of a page of a thread, without its author's profile and signature. */
export function takePost(document: Document, number: string): Element | undefined {
  const anchors = [...document.querySelectorAll('[id], a[name]')];
  const nameOf = (anchor: Element): string => anchor.id || (anchor.getAttribute('name') ?? '');
  const anchor = anchors.find((one) => isPostId(nameOf(one), number));
  const post =
    anchor &&
    boxOf(
      anchor,
      anchors.filter((one) => isPostId(nameOf(one)) && !isPostId(nameOf(one), number)),
    );
  if (!post) return undefined;
  for (const part of post.querySelectorAll(BESIDE_THE_TEXT))
    if (!part.querySelector('article, p ~ p ~ p')) part.remove();
  const bodies = [...post.querySelectorAll('*')].filter(
    (box) => box.matches('[itemprop=text]') || POST_BODY.test(box.getAttribute('class') ?? ''),
  );
  // The innermost that has the text, and not a quotation within it.
  const longest = Math.max(0, ...bodies.map(lengthOf));
  return bodies.findLast((body) => lengthOf(body) > longest / 2 && !body.closest('blockquote')) ?? post;
}

/** An empty anchor stands at the top of its post's box, or just before it. */
function boxOf(anchor: Element, otherAnchors: Element[]): Element | null {
  if (lengthOf(anchor) > 0 && anchor.localName !== 'a') return anchor;
  const isOwn = (box: Element | null): box is Element =>
    box !== null && box.localName !== 'body' && !otherAnchors.some((other) => box.contains(other));
  const article = anchor.closest('article, li');
  if (isOwn(article)) return article;
  let box = anchor;
  while (isOwn(box.parentElement)) box = box.parentElement;
  return lengthOf(box) > 0 ? box : box.nextElementSibling;
}
