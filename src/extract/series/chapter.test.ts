import { expect, test } from 'vitest';
import { textOf } from '../text.ts';
import { navigationIn } from './around-chapter.ts';
import { takePost } from './forum-post.ts';

const parse = (html: string) => new DOMParser().parseFromString(html, 'text/html');

test.each([
  (n, text) =>
    `<article><span id=post-${n}></span><h4>Ada</h4><div class=message-body>${text}</div><aside class=signature>Bye</aside></article>`,
  (n, text) =>
    `<div id=p${n}><dl><dt>Ada</dl><div class=postbody><h3>Re: Tide</h3><div class=content>${text}</div><div class=signature>Bye</div></div></div>`,
  (n, text) => `<a id=msg${n}></a><div><b>Ada</b><div class=inner>${text}</div></div>`,
])('a post is its text alone (%#)', (post) => {
  const page = parse(`<div>${post(10, 'Before')}${post(11, 'The story')}${post(12, 'A reply')}</div>`);
  expect(textOf(takePost(page, '11'))).toBe('The story');
});

test('links to other chapters go, and words in a sentence stay', () => {
  const { body } = parse(`<p>Previous | <a href=toc>Table of Contents</a> | <a href=2>Next <br>Chapter »</a></p>
    <div>She came <a href=1>first</a>, as ever.<br><a href=2>下一章</a></div>`);
  for (const part of navigationIn(body)) part.remove();
  expect(textOf(body)).toBe('She came first, as ever.');
});
