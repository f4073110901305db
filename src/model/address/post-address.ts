import { withoutAnchor } from './fragment.ts';

const POST = '(?:post|p|msg|message|entry)[-_]?';
const POST_FRAGMENT = new RegExp(String.raw`#${POST}(\d+)$`, 'i');
const POST_PATH = /\/(?:posts\/|post-)(\d+)\/?$/;

/** The number of the forum post that an address leads to, as `#post-512` and `/posts/512/` do. */
export function postNumberIn(url: string): string | undefined {
  return (POST_FRAGMENT.exec(url) ?? POST_PATH.exec(url))?.[1];
}

/** Whether an id is that of a post's box or anchor. */
export function isPostId(id: string, number = String.raw`\d+`): boolean {
  return new RegExp(`^${POST}${number}$`, 'i').test(id);
}

/** Only its fragment tells such a post from the others on its page. */
export function hasPostFragment(url: string): boolean {
  return POST_FRAGMENT.test(url);
}

/** Like `withoutAnchor`, but each post of a thread has its own. */
export function chapterKey(url: string): string {
  return hasPostFragment(url) ? url : withoutAnchor(url);
}
