import { png } from '../support/pictures.ts';

export const LESSON = 'http://school.test/c-sharp/lesson';

/** By `alt`. Each picture has a width of its own, so that one in another's place shows. */
export const WIDTHS = { first: 41, second: 42, spaced: 43, chosen: 44 };

/** A page whose title has a `#`, and whose pictures have names that clash or need escapes. */
export const LESSON_SITE = {
  [LESSON]: `<!doctype html><meta charset=utf-8><title>Learn C#</title>
    <meta property="og:url" content="http://school.test/"><link rel=stylesheet href="/look.css">
    <h1>Learn C#</h1><p>Every program starts in Main.</p>
    <img alt=first src="/one/figure.png"><img alt=second src="/two/figure.png">
    <img alt=spaced src="/caf%C3%A9%20100%25.png"><img alt=chosen src="/chosen.png" srcset="/chosen.png 1x, /sharp.png 2x">
    <iframe src="/exercise.html"></iframe>`,
  'http://school.test/look.css': 'h1 { color: rgb(0, 128, 0) }',
  'http://school.test/one/figure.png': png(WIDTHS.first, 30),
  'http://school.test/two/figure.png': png(WIDTHS.second, 30),
  'http://school.test/caf%C3%A9%20100%25.png': png(WIDTHS.spaced, 30),
  'http://school.test/chosen.png': png(WIDTHS.chosen, 30),
  'http://school.test/sharp.png': png(2 * WIDTHS.chosen, 60),
  'http://school.test/exercise.html': '<!doctype html><p>Print your name.</p><img alt=framed src="/two/figure.png">',
};
