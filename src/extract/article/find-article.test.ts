import { expect, test } from 'vitest';
import { findArticle } from './find-article.ts';
import { hasContent } from './prose.ts';

const SENTENCE =
  'the tide comes in over the flats twice a day, and the birds that feed there move up the shore ahead of it. ';
const text = (name: string, paragraphs = 4) => `<p>${name}: ${SENTENCE.repeat(3)}</p>`.repeat(paragraphs);
const links = (name: string) => `<a href="/elsewhere">${name}, a story from another part of the site</a>`.repeat(4);
const story = (name: string) =>
  `<a href="/the-birds-move-up-the-shore">${name}, and the birds that move up the shore</a>`;

function find(body: string, head = '<title>Tides | Gazette</title>', selector?: string) {
  const page = new DOMParser().parseFromString(`<!doctype html>${head}<body>${body}`, 'text/html');
  return findArticle(page, 'https://a.com/tides', selector ? [...page.querySelectorAll(selector)] : []);
}

test.each([
  [
    'text hidden until a click',
    `<article>${text('A')}<button>More</button><div style="display:none">${text('Kept', 2)}</div></article>`,
  ],
  [
    'a closing section with an unlucky name',
    `<main><h1>Tides</h1><section>${text('A')}</section><section id="more-information"><h2>More information</h2>${text('Kept', 1)}</section></main>`,
  ],
  [
    'text dealt out among boxes',
    `<div class=a><div class=copy><div class=article-text>${text('A', 6)}</div></div></div><div class=b><div class=copy><div class=article-text>${text('Kept', 2)}</div></div></div>`,
  ],
  [
    'text behind "read more"',
    `<article>${text('A', 2)}<div id=read-more><div>${text('Kept', 6)}</div></div></article>`,
  ],
  [
    'a list with an unlucky class',
    `<article>${text('A')}<ul class=postList><li>Kept: ${SENTENCE}</ul>${text('B')}</article>`,
  ],
  [
    'a tab that is not in front',
    `<article>${text('A')}<div role=tabpanel hidden><pre>Kept()</pre></div>${text('B')}</article>`,
  ],
  [
    'a footnote outside the article',
    `<article><p>Mark<sup><a href="#n">1</a></sup></p>${text('A')}</article><footer><ol><li id=n>Kept</ol></footer>`,
  ],
  [
    'a sidebar within the text of a book',
    `<div class=section>${text('A').replaceAll('p>', 'div>')}<div class=sidebar><div class=para>Kept: ${SENTENCE}</div></div></div>`,
  ],
  [
    'a closing list of links under its heading',
    `<article>${text('A')}<h2>External links</h2><ul><li>${links('Kept')}</ul></article>`,
  ],
  [
    'the words for an icon in a table',
    `<article>${text('A')}<table><tr><th>Safe<td><i class=tick></i><span class=sr-only>Kept</span></table></article>`,
  ],
  [
    'a byline in the text',
    `<meta name=author content=Office><article><h1>Tides</h1><div class=entry><p><em>By Kept Writer</em></p><div>${text('A')}</div><div>${text('B')}</div></div></article>`,
  ],
  [
    'a short list in a box of its own',
    `<article>${text('A')}<div class=itemizedlist><ul><li>Kept;<li>name;<li>shell.</ul></div>${text('B')}</article>`,
  ],
  [
    'a drop cap that screen readers skip',
    `<article>${text('A')}<p><span aria-hidden=true><span class=drop-cap>K</span>ept</span> ${SENTENCE}</p></article>`,
  ],
  [
    'the base of a ruby',
    `<article>${text('A')}<p>B <ruby><rb aria-hidden=true>Kept</rb><rt>k</rt></ruby></p></article>`,
  ],
  [
    'the page behind a dialog',
    `<div aria-hidden=true><article>${text('Kept')}</article></div><div class=box>${text('A', 1)}</div>`,
  ],
  ['a name in a sentence', `<article>${text('A')}<p>So says <span class=author>Kept</span>, ${SENTENCE}</p></article>`],
  [
    'code in a closed tab that has no role',
    `<article>${text('A')}<div><div><pre>a()</pre></div><div style="display:none"><pre>Kept()</pre></div></div></article>`,
  ],
  [
    'notes that are listed only in print',
    `<article>${text('A')}<p>Mark<button>1</button><sup hidden><a href="#n">1</a></sup></p><ol hidden><li id=n hidden>Kept</ol></article>`,
  ],
  [
    'a passage that only the second opinion finds',
    `<article>${text('A', 6)}</article><div><div><div class=letter>${text('Kept')}</div></div></div>`,
  ],
  [
    'a passage that neither opinion finds',
    `<article>${text('A', 6)}</article><div><div><div class=supplemental>${text('Kept')}</div></div></div>`,
  ],
  ['paragraphs above the title', `<article>${text('Kept', 1)}<h1>Tides</h1>${text('A')}</article>`],
  [
    'an opening with links above the title',
    `<article><section class=intro>${`<p>${SENTENCE}${story('Kept')}.</p>`.repeat(2)}</section><div><h1>Tides</h1></div>${text('A')}</article>`,
  ],
  [
    'a quoted post',
    `<article>${text('A')}<div class=social-embed><blockquote class=twitter-tweet><p>Kept: ${SENTENCE}</p></blockquote></div>${text('B')}</article>`,
  ],
  [
    'links that the writer introduces',
    `<article>${text('A')}<p>I have written about the flats before:</p><ul><li>${story('Kept')}</ul>${text('B')}</article>`,
  ],
  ['a sentence that is mostly a link', `<article>${text('A')}<p>We saw ${story('Kept')}.</p>${text('B')}</article>`],
  [
    'chapters that each have a top heading',
    `<main><section><h1>Tides</h1>${text('A')}</section><section><h1>Winds</h1>${text('Kept')}</section></main>`,
  ],
])('keeps %s', (_, body) => expect(find(body).content.textContent).toContain('Kept'));

test.each([
  ['menus and footers', `<nav>${links('Gone')}</nav><article>${text('A')}</article><footer>Gone</footer>`],
  [
    'a nameless box of links',
    `<main><div class=x1>${text('A')}</div><div class=x2><h3>Gone</h3>${links('Gone')}</div></main>`,
  ],
  ['longer comments', `<article>${text('A')}</article><div id=comments>${text('Gone', 12)}</div>`],
  [
    'hidden text and labels',
    `<article>${text('A')}<p hidden>Gone</p><p>B <span class=off-screen>Gone</span></p><div>Advertisement</div>${text('C')}</article>`,
  ],
  [
    'an invitation to subscribe',
    `<article>${text('A')}<div><p>Gone: ${SENTENCE}</p><form><input type=email></form></div></article>`,
  ],
  [
    'links to the next section',
    `<div class=section>${text('A')}</div><ul class=docnav><li><a accesskey=n href=/next>Gone</a></ul>`,
  ],
  [
    'a sidebar beside the text',
    `<div><div class=text>${text('A')}</div><div class=sidebar>${text('Gone', 1)}</div></div>`,
  ],
  [
    'a heading with nothing left under it',
    `<article>${text('A')}<hr><h2>Gone</h2><nav>${links('Gone')}</nav></article>`,
  ],
  [
    'a longer story below',
    `<main><article><h1>Tides</h1>${text('A')}</article><article><h1>Otters</h1>${text('Gone', 9)}</article></main>`,
  ],
  [
    'the story above, from which the reader scrolled on',
    `<main><article><h1>Otters</h1>${text('Gone', 9)}</article><article><h1>Tides</h1>${text('A')}</article></main>`,
  ],
  [
    'a next story that only its own date tells apart',
    `<div><div><h1>Tides</h1><time>May 1</time>${text('A')}</div><div><h1>Otters</h1><time>May 2</time>${text('Gone', 9)}</div></div>`,
  ],
  ["another story's headline in the text", `<article>${text('A')}<p>Also: ${story('Gone')}</p>${text('B')}</article>`],
  [
    'the same code for the dark theme',
    `<article>${text('A')}<div><div><pre>a()</pre></div><div hidden><pre title=Gone>a()</pre></div></div></article>`,
  ],
])('drops %s', (_, body) => {
  const { content, isPartial } = find(body);
  expect(isPartial).toBe(false);
  expect(content.textContent).toContain('A: the tide');
  expect(content.innerHTML).not.toMatch(/Gone|Advertisement/);
});

test('keeps two pictures that share a description', () => {
  const picture = (name: string) => `<div><img src=${name}.png alt="The two harbours"></div>`;
  const { content } = find(
    `<article>${text('A')}<div>${picture('north')}${picture('south')}</div>${text('B')}</article>`,
  );
  expect(content.querySelectorAll('img')).toHaveLength(2);
});

test('the headline is the title, once, and the credits come from the metadata', () => {
  const data = {
    '@type': 'Article',
    headline: 'A rise and fall',
    author: { name: 'By A. Writer' },
    datePublished: '2024-03-01',
  };
  const head = `<html lang=en><title>Tides - The Harbour Gazette</title><script type="application/ld+json">${JSON.stringify(data)}</script>`;
  const article = find(
    `<header><h1>Gazette</h1></header><main><h1>Tides</h1><p class=dek>In short.</p><div>${text('A')}</div></main>`,
    head,
  );
  expect(article).toMatchObject({
    title: 'Tides',
    author: 'A. Writer',
    published: '2024-03-01',
    language: 'en',
    direction: 'ltr',
  });
  expect(article.content.querySelector('h1')).toBeNull();
  expect(`${article.standfirst}${article.content.textContent}`.match(/In short/g)).toHaveLength(1);
});

test('text that runs right to left needs no attribute to say so', () => {
  expect(find(`<article><p>${'يأتي المد مرتين في اليوم. '.repeat(30)}</article>`).direction).toBe('rtl');
});

test('a typeset formula becomes its MathML', () => {
  const formula =
    '<span class=katex><span class=katex-mathml><math><mi>x</mi></math></span><span aria-hidden=true>x</span></span>';
  const { content } = find(`<article>${text('A')}<p id=f>Let ${formula} be the height.</p></article>`);
  expect(content.querySelector('#f').innerHTML).toBe('Let <math><mi>x</mi></math> be the height.');
});

test('a formula without MathML keeps its order and its indices', () => {
  const stack = (name: string, rows: string, ...levels: string[]) =>
    `<span class=${name}><span class="vlist-t ${rows}"><span class=vlist-r><span class=vlist>${levels.map((level) => `<span>${level}</span>`).join('')}</span></span></span></span>`;
  const half = stack('mfrac', 'vlist-t2', '2', '', `x${stack('msupsub', '', '3')}`);
  const formula = `<span class=katex><span class=katex-html aria-hidden=true>${half}</span></span>`;
  const line = find(`<article>${text('A')}<p id=f>So ${formula} it is.</p></article>`).content.querySelector('#f');
  expect([line.textContent, line.querySelector('sup').textContent]).toEqual(['So (x3)/(2) it is.', '3']);
});

test("a picture's caption and credit become a caption", () => {
  const caption = '<div class=caption><div>The flats at low water</div></div>';
  const { content } = find(`<article>${text('A')}<div><img src=a.png width=600>${caption}</div>${text('B')}</article>`);
  expect(content.querySelector('figure > img + figcaption').textContent).toBe('The flats at low water');
});

test.each([
  [
    'a passage',
    `<article>${text('A', 6)}</article><div><div><div class=related-promo>${text('Letter', 4)}</div></div></div>`,
  ],
  ['a formula', `<article>${text('A')}<p>So <mjx-container><mjx-c></mjx-c></mjx-container> it is.</p></article>`],
])('says so when it lacks %s that the page shows', (_, body) => expect(find(body).isPartial).toBe(true));

test('chosen elements beat the extraction', () => {
  const { content } = find(
    `<article>${text('A')}</article><aside class=mine>One</aside><p class=mine>Two</p>`,
    undefined,
    '.mine',
  );
  expect(content.textContent).toBe('OneTwo');
});

test.each([
  ['a front page', `<main>${`<h2><a href="/story">A headline</a></h2><p>${SENTENCE}</p>`.repeat(12)}</main>`, true],
  ['a sign-in form', '<h1>Sign in</h1><form><label>Name <input></label><button>Go</button></form>', false],
  ['a short post', `<article><h1>Tides</h1>${text('A', 1)}</article>`, true],
  ['a poem', `<article>${'<p>The tide comes in, the tide goes out</p>'.repeat(12)}</article>`, true],
])('%s', (_, body, isArticle) => expect(hasContent(find(body).content)).toBe(isArticle));

test('a thread keeps every post, however short, with who wrote it and when', () => {
  const said = [`<p>${SENTENCE}</p>`, text('A'), 'Thanks!', text('B', 2), '+1'];
  const posts = said.map(
    (words, at) => `<div class=message><div class=user><a class=username href=/u/${at}>Writer${at}</a></div>
      <div class=cell><div class=top><time>2024-05-0${at + 1}</time></div><div class=words>${words}</div>
      <div class=actions><a href=/reply>Reply</a> <a href=/report>Report</a></div></div></div>`,
  );
  const copy = find(`<nav>${links('Gone')}</nav><h1>Tides</h1><div>${posts.join('')}</div>`).content.textContent;
  expect(copy).toMatch(
    /Writer0\s*2024-05-01\s*the tide[^]*Writer2\s*2024-05-03\s*Thanks![^]*Writer4\s*2024-05-05\s*\+1/,
  );
  expect(copy).not.toContain('Gone');
});

test.each([
  ['an attribute', (role: string) => `data-message-author-role=${role}`],
  ['a class', (role: string) => `class="message ${role}"`],
])('a chat says who speaks, where %s tells', (_, mark) => {
  const turn = (role: string, words: string) => `<div ${mark(role)}>${words}</div>`;
  const turns = turn('user', 'Why?') + turn('assistant', text('A')) + turn('user', 'Thanks');
  const { content, kind } = find(`<nav>${links('Gone')}</nav><main>${turns}</main>`);
  expect(content.textContent).toMatch(/^UserWhy\?AssistantA: the tide[^]*UserThanks$/);
  expect(kind).toBe('thread');
});

test('a shelf gives its goods with their pictures, and is called a list', () => {
  const goods = ['Oak', 'Ash', 'Elm', 'Yew', 'Pine', 'Teak', 'Birch', 'Beech', 'Larch', 'Maple'].map(
    (wood, at) => `<li class=product-card><a href=/products/${at}><img src=${at}.jpg width=300></a>
      <h3><a href=/products/${at}>${wood} garden chair with arms</a></h3><div class=price>£${40 + at}.00</div></li>`,
  );
  const page = new DOMParser().parseFromString(
    `<title>Chairs</title><nav>${links('Gone')}</nav><main><h1>Chairs</h1><ul class=product-grid>${goods.join('')}</ul></main>`,
    'text/html',
  );
  const { content, kind } = findArticle(page, 'https://a.com/collections/chairs');
  expect(content.textContent).toMatch(/Oak garden chair with arms£40[^]*Maple garden chair with arms£49/);
  expect(content.querySelectorAll('img')).toHaveLength(10);
  expect(kind).toBe('list');
});

test('a story in Japanese is found without a word that the model knows', () => {
  const lines = ['潮は一日に二度、干潟を越えて満ちてくる。', '鳥たちは波に追われて岸へ移る。', '漁師は舟を出す。'];
  const paragraphs = lines.map((line) => `<p>${line.repeat(4)}</p>`).join('');
  const menu = '<a href=/a>ホーム</a><a href=/b>お知らせ</a><a href=/c>会社概要</a>';
  const { content } = find(
    `<div>${menu}</div><div><h1>潮</h1>${paragraphs}</div><div>${menu}</div>`,
    '<title>潮</title>',
  );
  expect(content.textContent).toBe(lines.map((line) => line.repeat(4)).join(''));
});

test('the cover picture and a figure at the end stay, with their captions', () => {
  const figure = (name: string) => `<figure><img src=${name}.jpg width=800><figcaption>${name}</figcaption></figure>`;
  const { content } = find(
    `<main><header><h1>Tides</h1>${figure('Cover')}</header><div class=text>${text('A')}${figure('Last')}</div></main>`,
  );
  expect(Array.from(content.querySelectorAll('img + figcaption'), (one) => one.textContent)).toEqual(['Cover', 'Last']);
});

test('every short line of a dialogue stays', () => {
  const lines = ['Yes.', 'No.', 'Menu', '…', 'Yes.', 'Home'].map((line) => `<p class=line>${line}</p>`).join('');
  const prose = (name: string) => text(name, 2).replaceAll('<p>', '<p class=line>');
  expect(find(`<div>${prose('A')}${lines}${prose('B')}</div>`).content.textContent).toContain('Yes.No.Menu…Yes.Home');
});

test('a page that is one picture keeps it', () => {
  const { content } = find(`<nav>${links('Gone')}</nav><main><h1>Tides</h1><img src=strip.png width=800></main>`);
  expect(content.querySelectorAll('img')).toHaveLength(1);
});

test('pictures, formulas and rules between paragraphs stay, in any wrapper', () => {
  const parts =
    '<p><img src=a.png></p><div><div><a href=b.png><img src=b.png></a></div></div><hr><div><math><mi>x</mi></math></div><video src=c.mp4></video>';
  const { content } = find(`<article><div><img src=first.png></div>${text('A')}${parts}${text('B')}</article>`);
  expect(Array.from(content.querySelectorAll('img, hr, math, video'), ({ localName }) => localName).join()).toBe(
    'img,img,img,hr,math,video',
  );
});
