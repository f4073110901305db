import { afterEach, expect, test } from 'vitest';
import { writeMeaning } from './write-meaning.ts';

afterEach(() => document.body.replaceChildren());

function meant(css: string, html: string) {
  document.body.innerHTML = `<style>${css}</style><div>${html}</div>`;
  writeMeaning(document.body, (element) => getComputedStyle(element));
  return document.body.lastElementChild.innerHTML.replace(/ class="\w+"/g, '');
}

test.each([
  ['.a{font-weight:700}', '<p>x <span class=a>y</span> <b class=a>z</b>', '<p>x <span><b>y</b></span> <b>z</b></p>'],
  ['.a{font-style:italic}', '<div class=a><p>x</p></div>', '<div><p><i>x</i></p></div>'],
  ['.a{text-decoration:line-through}', '<p class=a><span>12</span></p>', '<p><span><s>12</s></span></p>'],
  ['a{font-weight:bold} body{font-style:italic}', '<p>x <a>y</a></p>', '<p>x <a>y</a></p>'],
  [
    'div{white-space:pre-wrap}',
    '<span>x\n</span><span>y\n  z</span>',
    '<span>x<br></span><span>y<br>&nbsp;&nbsp;z</span>',
  ],
  ['div{white-space:pre-line}', '<p>x</p>\n<p>y</p>', '<p>x</p>\n<p>y</p>'],
  ['code{display:block}', '<pre><code>x</code><code>y</code></pre>', '<pre><code>x</code>\n<code>y</code></pre>'],
  ['code{display:grid}', '<pre><code><b>x</b>\n<b>y</b></code></pre>', '<pre><code><b>x</b>\n<b>y</b></code></pre>'],
  ['.a{display:block}', '<p>x <span class=a>y</span> z</p>', '<p>x <br><span>y</span><br> z</p>'],
  ['p{display:flex} span{display:block}', '<p><span>x</span><span>y</span></p>', '<p><span>x</span><span>y</span></p>'],
  ['span{display:block;float:left}', '<p><span>T</span>ide</p>', '<p><span>T</span>ide</p>'],
  ['li{list-style:lower-alpha}', '<ol><li>x</li></ol>', '<ol type="a"><li>x</li></ol>'],
  ['ul{list-style:decimal}', '<ul id=a><li>x</li></ul>', '<ol id="a"><li>x</li></ol>'],
])('what %s means for %s is in the markup', (css, html, expected) => expect(meant(css, html)).toBe(expected));

test('a drawing takes its colours and its backdrop along', () => {
  const drawing = meant(
    'div{background:black} svg{color:teal} .a{fill:currentColor;opacity:.5}',
    '<svg><rect class=a /></svg>',
  );
  document.body.innerHTML = drawing;
  const { fill, opacity } = getComputedStyle(document.querySelector('rect'));
  expect(document.querySelector('svg').style.backgroundColor).toBe('rgb(0, 0, 0)');
  expect([fill, opacity]).toEqual(['rgb(0, 128, 128)', '0.5']);
});
