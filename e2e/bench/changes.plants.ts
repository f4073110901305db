/** What the benchmark of changes plants in a page. `name` is a word that the page has nowhere else. */
import { png } from '../support/pictures.ts';

/** The moment of a request. */
export interface Visit {
  /** Whether the real changes have happened. */
  isChanged: boolean;
  /** Goes up from one look to the next. */
  look: number;
  /** Goes up with each load. */
  load: number;
  random: () => number;
}

export type Plant = (name: string, visit: Visit) => string;

const WARES = [
  'Boots for the wet season',
  'A hat is forever',
  'Drink more tea',
  'Visit sunny Lapland from £199',
  'Learn to juggle in a week',
  'The best mattress of the year',
  'Save 20% on a new kettle',
  'Car insurance for less',
];
const LABELS = 'إعلان Anzeige Advertisement Publicidad Publicité 広告 광고 Publicidade Реклама 广告'.split(' ');
const STARTED = Date.now() - 4 * 60_000;

export const pictureOf = (shade: number) =>
  `data:image/png;base64,${png(60, 40, [(shade * 37) % 256, 120, 60]).toString('base64')}`;
const oneOf = <Item>(items: Item[], random: () => number) => items[Math.floor(random() * items.length)];
const byName = <Item>(items: Item[], name: string) => items[Number(name.replace(/\D/g, '')) % items.length];
const minutesOld = () => Math.floor((Date.now() - STARTED) / 60_000);
const clock = (options: Intl.DateTimeFormatOptions) => new Date().toLocaleString('en-GB', options);

/** Each is announced with its name. */
export const REAL: Record<string, Plant> = {
  'price in a side box': (name, { isChanged }) => `<aside><p>${name} £${isChanged ? 45 : 40}</p></aside>`,
  'price in .product-promo': (name, { isChanged }) => `<div class=product-promo>${name} $${isChanged ? 17 : 19}</div>`,
  'price in an option': (name, { isChanged }) =>
    `<div><select><option>Small €4<option>${name} €${isChanged ? 7 : 6}</select></div>`,
  'chosen option': (name, { isChanged }) =>
    `<div><select><option>Post<option ${isChanged ? 'selected' : ''}>${name}</select></div>`,
  'price in a small frame': (name, { isChanged }) => `<iframe srcdoc="${name} ${isChanged ? 12 : 11} EUR"></iframe>`,
  'new alert': (name, { isChanged }) => (isChanged ? `<div role=alert>${name}: all trains are cancelled</div>` : ''),
  'field value': (name, { isChanged }) => `<div>${name} <input value=${isChanged ? 3 : 2}></div>`,
  tick: (name, { isChanged }) =>
    `<div><label><input type=checkbox style="all:revert" ${isChanged ? 'checked' : ''}> ${name}</label></div>`,
  'departure time': (name, { isChanged }) => `<div>${name} <b>${isChanged ? '09:25' : '09:15'}</b></div>`,
  checksum: (name, { isChanged }) =>
    `<div>${name} ${isChanged ? '5c2e9d10f4ab67e3d8c2' : 'a91f0c3be77d42c8a0b1'}</div>`,
  'stock swapped': (name, { isChanged }) => {
    const [first, second] = isChanged ? ['Sold out', 'In stock'] : ['In stock', 'Sold out'];
    return `<div><div>${name} red</div><div>${first}</div><div>${name} blue</div><div>${second}</div></div>`;
  },
  'struck by CSS': (name, { isChanged }) =>
    `<style>.${name}{text-decoration:line-through!important}</style><div>${name} <b class="${isChanged ? name : ''}">9 May</b></div>`,
  background: (name, { isChanged }) =>
    `<style>#${name}{height:40px;background:url(${pictureOf(isChanged ? 101 : 102)})}</style>` +
    `<div id=${name} role=img aria-label=${name}></div>`,
  drawing: (name, { isChanged }) =>
    `<div><svg aria-label=${name} width=90 height=20><rect height=20 width=${isChanged ? 80 : 30} /></svg></div>`,
  'text in a shadow root': (name, { isChanged }) =>
    `<div><template shadowrootmode=closed>${name} is ${isChanged ? 'shut' : 'open'}</template></div>`,
  'price beside a counter': (name, { isChanged, load }) => `<div>${name} £${isChanged ? 5 : 4} ${load * 7} views</div>`,
  'line removed beside a banner': (name, { isChanged, load }) =>
    `<div><div>${WARES[load % WARES.length]}</div>${isChanged ? '' : `<div>${name} ships free</div>`}</div>`,
};

/** Those that turn once for each look have only their label or markup to give them away. */
export const NOISE: Record<string, Plant> = {
  'labelled advert': (name, { look }) =>
    `<div><small>${byName(LABELS, name)}</small><div><a href=/go/${look}>${WARES[look]}</a></div></div>`,
  'advert markup': (name, { look }) =>
    `<div class=${byName(['ad-slot', 'topAd', 'adsbygoogle', 'sponsored'], name)}>${WARES[look]}</div>`,
  'picture named as an advert': (name, { look }) =>
    `<div><a href="/click?ad=${look}"><img alt=${byName(LABELS, name)} src="${pictureOf(look)}"></a></div>`,
  'random banner': (_, { random }) => {
    const ware = oneOf(WARES, random);
    return `<div class=banner><a href="/offer/${WARES.indexOf(ware)}">${ware}</a></div>`;
  },
  'random picture': (_, { random }) => `<div><img src="${pictureOf(20 + Math.floor(random() * 6))}"></div>`,
  'random frame': (_, { random }) => `<iframe srcdoc="<p>${oneOf(WARES, random)}"></iframe>`,
  'clock by the minute': () => `<div>${clock({ timeStyle: 'short' })}</div>`,
  'date and time': () => `<div>Page made ${clock({ dateStyle: 'full', timeStyle: 'medium' })}</div>`,
  'minutes ago': (name) =>
    `<div>Ann, ${new Intl.RelativeTimeFormat(byName(['en', 'de', 'ar', 'ja', 'ru'], name)).format(-minutesOld(), 'minute')}</div>`,
  'time element': () => `<div>Bo · <time datetime=${new Date(STARTED).toISOString()}>${minutesOld()}m</time></div>`,
  'counter of requests': (_, { load }) => `<div>${(990 + load * 3).toLocaleString('en')} views</div>`,
  'random counter': (_, { random }) => `<div>${5 + Math.floor(random() * 20)} people are looking at this</div>`,
  'slow counter with markup': (_, { look }) =>
    `<div><span itemprop=userInteractionCount>${look * 4}</span> likes</div>`,
};

/** Nothing in one look tells these from real changes. They are counted apart. */
export const UNPROVEN: Record<string, Plant> = {
  'slow counter without markup': (name, { look }) => `<div>${name} ${look * 5} likes</div>`,
  'clock of a far zone': (name) => `<div>${name} ${clock({ timeStyle: 'short', timeZone: 'Pacific/Honolulu' })}</div>`,
};
