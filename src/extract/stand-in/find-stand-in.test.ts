import { describe, expect, test } from 'vitest';
import { alone, inSite, prose, SIGN_IN_FORM } from '../../testing/sample-stand-ins.ts';
import { textOf } from '../text.ts';
import { couldBeStandIn, type Evidence, findStandIn } from './find-stand-in.ts';
import { outlineOf } from './outline.ts';

const SITE = 'https://harbour.example';
const parse = (html: string) => new DOMParser().parseFromString(html, 'text/html');

type Given = Pick<Evidence, 'status' | 'role' | 'isRedirected'> & {
  asked?: string;
  reached?: string;
  good?: string;
  accepted?: [kind: string, html: string];
};

function copyOf(html: string, standIn?) {
  const page = parse(html);
  return { title: page.title, text: Array.from(page.querySelectorAll('h1, p'), textOf).join('\n'), standIn };
}

function evidenceOf(html: string, { asked = '/news/a17', reached = asked, good, accepted, ...rest }: Given = {}) {
  const history = { good: good && copyOf(good), accepted: accepted ? [copyOf(accepted[1], accepted[0])] : [] };
  return {
    ...rest,
    page: outlineOf(parse(html)),
    askedFor: new URL(asked, SITE),
    url: new URL(reached, SITE),
    history,
  };
}

const kindOf = (html: string, given?: Given) => findStandIn(evidenceOf(html, given));

const ARTICLE = inSite('Spring tides | Harbour', `<h1>Spring tides</h1>${prose(30)}`);
const FRONT = inSite('Harbour', `<h1>Harbour</h1>${prose(30, 'weather')}`);
const SIGN_IN = alone('Kirjaudu', `<img src=logo.png><h1>Tervetuloa</h1>${SIGN_IN_FORM}`);
const CLOUDFLARE = alone(
  'Un momento…',
  '<div class=main-content><noscript><span id=challenge-error-text>…</span></noscript></div>',
);
const notice = (text: string) => inSite('Harbour', `<h1>${text}</h1>`);
const teaser = (box: string) => inSite('Spring tides', `<article><h1>Spring tides</h1>${prose(3)}${box}</article>`);

describe('an error', () => {
  test.each<[number, string, string]>([
    [404, ARTICLE, 'error'],
    [500, alone('', 'Oops'), 'error'],
    [404, inSite('Harbour', SIGN_IN_FORM), 'error'],
    [401, SIGN_IN, 'sign-in'],
    [402, ARTICLE, 'paywall'],
    [403, CLOUDFLARE, 'challenge'],
    [503, notice('Wartungsarbeiten'), 'maintenance'],
  ])('status %i names its cause (%#)', (status, html, kind) => expect(kindOf(html, { status })).toBe(kind));

  test.each([
    'Oops! That page can’t be found.',
    'Sorry, the page you were looking for does not exist',
    'Error establishing a database connection',
    'Seite nicht gefunden',
    'Página no encontrada',
    'Page introuvable',
    'Página não encontrada',
    'Страница не найдена',
    'الصفحة غير موجودة',
    'お探しのページは見つかりませんでした',
    '페이지를 찾을 수 없습니다',
    '抱歉，您访问的页面不存在',
    'Sayfa bulunamadı',
    'Virhe 404',
    '404 – Ukurasa haupatikani',
  ])('sent with 200: %s', (text) => expect(kindOf(notice(text))).toBe('error'));
});

describe('a redirect', () => {
  test.each<[string, string, Given]>([
    ['a form', SIGN_IN, { reached: '/portti' }],
    ['a form that leads back', inSite('Harbour', prose(12) + SIGN_IN_FORM), { reached: '/u?next=%2Fnews%2Fa17' }],
    ['a name first', alone('Konto', '<form><input type=email></form>'), { reached: 'https://login.id.example/' }],
    ['only buttons', alone('Harbour', '<button>Google</button>'), { reached: '/#/login' }],
    ["an app's front page", SIGN_IN, { asked: '/', reached: '/users/sign_in' }],
    ["a tab of the user's", SIGN_IN, { asked: '/login', isRedirected: true }],
  ])('to sign in: %s', (_, html, given) => expect(kindOf(html, given)).toBe('sign-in'));

  test.each([
    ['/docs/index.html', '/'],
    ['/news/a17', '/de/'],
    ['/news/a17', 'https://www.harbour.example/index.php'],
    ['/?p=17', '/'],
  ])('from %s to the front page %s', (asked, reached) => expect(kindOf(FRONT, { asked, reached })).toBe('front-page'));

  test("to its section's list", () => {
    const list = inSite('News', '<a href=/news/a18>Neap tides</a><a href=/news/a19>Fog</a>');
    expect(kindOf(list, { reached: '/news/' })).toBe('front-page');
  });

  test.each([
    ['/', '/en-us/'],
    ['/index.html', '/'],
    ['/?utm_source=mail', '/home'],
    ['/news/a17', '/fr/news/a17/'],
    ['/news/a17', '/2024/spring-tides'],
    ['/news/a17/amp', '/news/a17'],
    ['/prices', '/#prices'],
    ['/news/a17', '/?p=17'],
    ['https://sho.rt/x7', '/'],
    ['/blog', 'https://blog.harbour.example/'],
    ['/news/a17', '/news/how-to-login-safely'],
  ])('from %s to %s is the page', (asked, reached) => expect(kindOf(ARTICLE, { asked, reached })).toBeUndefined());

  test('to a front page that the content has moved to is the page', () => {
    expect(kindOf(ARTICLE, { reached: '/', good: ARTICLE })).toBeUndefined();
  });

  test("to another site's front page counts only against an earlier copy", () => {
    const given = { reached: 'https://casino.example/' };
    expect(kindOf(FRONT, given)).toBeUndefined();
    expect(kindOf(FRONT, { ...given, good: ARTICLE })).toBe('front-page');
  });
});

test.each<[string, string, Given?]>([
  ['challenge', CLOUDFLARE],
  ['challenge', alone('harbour.example', '<iframe src="https://geo.captcha-delivery.com/captcha/?cid=1"></iframe>')],
  ['challenge', alone('Hetki', '<img src=a.webp><script id=anubis_challenge type=application/json>{}</script>')],
  ['challenge', alone('Uthibitisho', '<p>Tafadhali subiri<form><div class=h-captcha data-sitekey=1></div></form>')],
  ['challenge', alone('Ой!', '<h1>Подтвердите, что вы не робот</h1>')],
  ['parked', `<html data-adblockkey=MFww><title>harbour.example</title>${prose(2)}`],
  ['parked', alone('', '<div id=root></div><script src="https://img1.wsimg.com/parking-lander/main.js"></script>')],
  ['parked', ARTICLE, { reached: 'https://www.hugedomains.com/domain_profile.cfm?d=harbour.example' }],
  ['parked', alone('harbour.example is for sale', `<h1>Get it today</h1>${prose(6)}`)],
  ['parked', alone('Parking', '<h1>Diese Domain steht zum Verkauf</h1>'), { reached: 'https://park.example/' }],
  ['challenge', alone('Kontrolle', '<form><img src=/captcha.php><input name=code></form>')],
  ['error', inSite('Harbour', '<h1>Whoops!</h1><p>We couldn’t find the page you were looking for.')],
  ['parked', alone('harbour.example', '<h1>harbour.example</h1><p>Tato doména byla zaregistrována.')],
  ['paywall', teaser('<div id=paywall><p>Pokračování je placené.</p><button>Koupit</button></div>')],
  ['maintenance', notice('Tutarudi hivi karibuni'), { reached: '/maintenance.html' }],
  ['error', notice('Ukurasa haupatikani'), { reached: '/errors/404.aspx' }],
  ['parked', alone('harbour.example', '<p>该域名正在出售中</p>')],
  ['maintenance', '<body id=error-page><div class=wp-die-message>Briefly unavailable for scheduled maintenance.</div>'],
  ['maintenance', '<body class=maintenance-page><h1>Tovuti haipatikani</h1>'],
  [
    'maintenance',
    alone('Harbour', '<img src=a.png><h1>We’ll be back soon!</h1><p>We are performing some maintenance.'),
  ],
  ['maintenance', notice('Sitio en mantenimiento. Volvemos pronto')],
  ['maintenance', alone('メンテナンス中', '<img src=a.png><p>ご迷惑をおかけします')],
  ['maintenance', alone('Harbour', '<h1>На сайте ведутся технические работы</h1>')],
  ['maintenance', alone('Harbour', '<h1>الموقع تحت الصيانة</h1>')],
  ['maintenance', alone('Bakım', '<h1>Sitemiz bakımda</h1>')],
  ['paywall', inSite('Tides', `${prose(60)}<aside class=gh-post-upgrade-cta><h2>Vain jäsenille</h2></aside>`)],
  ['paywall', teaser('<div class=article-paywall><p>Endelea kusoma <a href=/subscribe>Jiunge</a></div>')],
  ['paywall', teaser('<p>Cet article est réservé aux abonnés. <a href=/abonnement>Je m’abonne</a>')],
  ['paywall', notice('この記事は有料会員限定です')],
  ['sign-in', inSite('Spring tides', '<form class=post-password-form><input type=password></form>')],
  ['sign-in', notice('You must be logged in to view this page')],
])('%s (%#)', (kind, html, given) => expect(kindOf(html, given)).toBe(kind));

test.each<[string, string, Given?]>([
  ['a sign-in page that was asked for', SIGN_IN, { asked: '/login' }],
  ['the same, moved', SIGN_IN, { asked: '/login', reached: '/accounts/sign-in', good: ARTICLE }],
  ['the same, at any address', SIGN_IN, { asked: '/portti', good: SIGN_IN }],
  ["a language's front page with a form", SIGN_IN, { asked: '/', reached: '/fi/' }],
  [
    'a sign-in box in the header',
    inSite('Hours', '<p>Open from nine.', SIGN_IN_FORM),
    { reached: '/hours', good: ARTICLE },
  ],
  ['a short page', alone('Hours', '<h1>Hours</h1><p>Open from nine.')],
  ['a short page on maintenance', alone('Bicycle maintenance', '<h1>Bicycle maintenance</h1><p>Oil the chain.')],
  [
    'a pool that is closed',
    inSite('Pool', '<h1>Pool</h1><p>Closed for maintenance until May.'),
    { good: ARTICLE.replaceAll('Spring tides', 'Pool') },
  ],
  ['a page for members', alone('Members only', '<h1>Members only</h1><p>The key is under the mat.')],
  ['a box above the heading', alone('Hours', `${SIGN_IN_FORM}<h1>Hours</h1><p>Open from nine.`), { reached: '/times' }],
  ['a note on a domain', inSite('Domains', '<h1>How I sold it</h1><p>The domain was for sale for two years.')],
  ['news of a railway', notice('Service unavailable between Bank and Angel')],
  [
    'an invitation',
    teaser('<p><a href=/subscribe>Subscribe to keep up</a>. <a href=/login>Log in to see the comments</a>'),
  ],
  ['a hidden error', inSite('App', '<p>Ready.<div class=error-404 hidden>Gone</div>')],
  ['a note on the heating', inSite('Wartung', '<h1>Wartung der Heizung</h1><p>Der Techniker kommt später.')],
  ["an app's hidden form", alone('Forum', `<div hidden>${SIGN_IN_FORM}</div>`), { reached: '/t/tides/17' }],
  ['a room', notice('Room 404')],
  ['a comic of that number', alone('Tides: 404', '<h1>404</h1><img src=404.png>'), { asked: '/404/' }],
  ['an article on errors', inSite('Page not found', `<h1>Page not found</h1>${prose(12)}`)],
  ['a note on errors', notice('Five ways to design a better “page not found” screen')],
  ['a reference on an error', notice('404 Not Found'), { asked: '/http/status/404' }],
  [
    'an article on captchas',
    inSite('Are you a robot?', `<h1>Are you a robot?</h1>${prose(12)}<div class=g-recaptcha></div>`),
  ],
  [
    'a contact form',
    inSite('Contact', '<form><input type=email><textarea></textarea><div class=g-recaptcha></div></form>'),
  ],
  [
    "a subscriber's article",
    teaser(
      `<div class=paywall>${prose(3)}</div><script type=application/ld+json>{"isAccessibleForFree":false}</script>`,
    ),
  ],
  ['its label', inSite('Tides', `<p>Subscribers only</p><h1>Tides</h1>${prose(8)}`)],
  ['its hidden offer', teaser('<div class=paywall hidden>Subscribe to continue <a href=/subscribe>Go</a></div>')],
  ['a note with a newsletter', teaser('<p><a href=/subscribe>Subscribe</a> for more.')],
  ['a page that was rewritten', inSite('Fog', `<h1>Fog</h1>${prose(9, 'fog')}`), { good: ARTICLE }],
  ['a page that was cut down', alone('Spring tides | Harbour', '<p>All trains are cancelled'), { good: ARTICLE }],
  ['a short page that was rewritten', alone('Closed', '<p>We have shut.'), { good: alone('Open', '<p>Come in.') }],
])('%s is no stand-in', (_, html, given) => expect(kindOf(html, given)).toBeUndefined());

describe('in the place of earlier content', () => {
  test.each([
    ['sign-in', SIGN_IN],
    ['paywall', teaser('<script type=application/ld+json>{"isAccessibleForFree":"False"}</script>')],
    ['notice', alone('Samahani', '<img src=a.png><p>Tutarudi hivi karibuni.')],
  ])('%s', (kind, html) => {
    expect(kindOf(html)).toBeUndefined();
    expect(kindOf(html, { good: ARTICLE })).toBe(kind);
  });
});

test('what was accepted is not flagged again, but another stand-in is', () => {
  const accepted: Given['accepted'] = ['error', ARTICLE];
  expect(kindOf(ARTICLE.replace('night 1 ', 'day 1 '), { status: 404, accepted })).toBeUndefined();
  expect(kindOf(notice('Gone'), { status: 404, accepted })).toBe('error');
  expect(kindOf(CLOUDFLARE, { accepted })).toBe('challenge');
});

test('an ordinary page needs no history', () => {
  expect(couldBeStandIn(evidenceOf(ARTICLE))).toBe(false);
  expect(couldBeStandIn(evidenceOf(inSite('Hours', '<p>Open from nine.')))).toBe(false);
});

describe('a chapter', () => {
  const chapterKind = (html: string, given?: Given, isComic = false) =>
    kindOf(html, { asked: '/tide/4', role: { chapter: 'Chapter 4', isComic }, ...given });
  const PICTURES = '<img src=a.png><img src=b.png>';
  const LIST = [3, 4, 5].map((n) => `<li><a href=/tide/${n}>Chapter ${n}</a>`).join('');

  test.each<[string, string, Given?]>([
    ['sign-in', inSite('Tide', `<h1>Welcome</h1>${PICTURES}${SIGN_IN_FORM}`)],
    ['sign-in', inSite('Chapter 4', `<h1>Chapter 4</h1>${SIGN_IN_FORM}`)],
    ['sign-in', '<h1>Chapter 4</h1><p>You must be logged in to read this. <a href=/in>Go</a>'],
    ['maintenance', inSite('Tide', `${PICTURES}<h1>Down for maintenance</h1><p>Back in 4 hours.`)],
    ['error', 'Service momentanément indisponible'],
    ['notice', alone('Samahani', `${PICTURES}<p>Tutarudi hivi karibuni.`)],
    ['paywall', inSite('Chapter 4', '<h1>Chapter 4</h1><p>This chapter is locked.')],
    ['front-page', inSite('Tide', `<h1>Tide</h1>${prose(40)}<ul>${LIST}</ul>`), { reached: '/tide/' }],
    ['front-page', inSite('Tide', `<h1>Tide</h1><ul>${LIST}</ul>`), { reached: '/contents.html' }],
  ])('that is %s (%#)', (kind, html, given) => expect(chapterKind(html, given)).toBe(kind));

  test.each<[string, Given?]>([
    ['<h1>Chapter 4</h1><p>Tomorrow we try again.'],
    ['<h1>Chapter 4</h1><p>The server was down for maintenance. “Page not found,” she read. We try again later.'],
    [inSite('Tide', '<h1>The Light</h1><p>It was not available, so we try again.')],
    [`<h1>Chapter 4</h1><p>She slept.</p><aside>${SIGN_IN_FORM}</aside>`],
    [`<h1>Chapter 4</h1>${prose(10)}${SIGN_IN_FORM}`],
    [`<h1>Ch. 04</h1><a href=5><img src=4.png></a>${SIGN_IN_FORM}`],
    [inSite('Tide', `<h1>Chapter 4</h1>${prose(2)}<ul>${LIST}</ul>`), { reached: '/tide/4-the-light' }],
  ])('that is short or odd goes in (%#)', (html, given) => expect(chapterKind(html, given)).toBeUndefined());

  test('of a comic needs no words', () => {
    expect(chapterKind(alone('Tide', `${PICTURES}<p>Drawn by Ada`), {}, true)).toBeUndefined();
  });
});

test.each([
  [inSite('Tides', '<h1>Tides</h1><p>Endelea kusoma: <a href=/plans>Jiunge</a>'), 'paywall'],
  [inSite('Tides', `<h1>Tides</h1>${SIGN_IN_FORM}`), 'sign-in'],
  [inSite('Tides', '<h1>Tides</h1><p>And so it ended.'), undefined],
])('a further page (%#)', (html, kind) => expect(kindOf(html, { role: 'further-page' })).toBe(kind));
