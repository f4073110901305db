/** Made-up pages, the same on every run, each of which grows in one way. */
import { png } from '../support/pictures.ts';

/** The answers of a site by path or address, for a scale of 1 or 10. */
type Site = (scale: number) => Record<string, string | Buffer>;

const each = <T>(count: number, make: (index: number) => T) => Array.from({ length: count }, (_, index) => make(index));
const page = (...parts: string[]) => `<!doctype html><title>Stress</title>${parts.join('\n')}`;

/** Five elements. */
const entry = (id: number) =>
  `<article class="entry e${id}"><h3>Entry ${id}</h3><p class="p${id}">Some <b>bold</b> text and a <a href="/${id}">link</a>.</p></article>`;

/** One rule in three matches. The others name a class that no element has, or two that never meet. */
const sheet = (count: number, entries: number) =>
  each(count, (index) => {
    const id = (index * 7) % entries;
    const inner = [`p${id}`, `absent${index}`, `p${(id + 1) % entries}`][index % 3];
    return `.e${id} > .${inner} a { color: hsl(${index % 360} 70% 30%); margin-left: ${index % 9}px }`;
  }).join('\n');

/** A gradient with grain, which a PNG hardly compresses. */
function photograph(width: number, height: number, seed: number) {
  let state = seed + 1;
  const grain = () => (state = (state * 48_271) % 2_147_483_647) % 12;
  return png(width, height, (x, y) => [(x * 240) / width + grain(), (y * 240) / height + grain(), 90 + grain()]);
}

/** Named for their size at a scale of 10. */
export const SITES: Record<string, Site> = {
  '50,000 elements, 30,000 rules': (scale) => ({
    '/': page('<link rel="stylesheet" href="/site.css">', ...each(1000 * scale, entry)),
    '/site.css': sheet(3000 * scale, 1000 * scale),
  }),
  '500 images': (scale) => ({
    '/': page(...each(50 * scale, (id) => `<img src="/${id}.png" width="120">`)),
    ...Object.fromEntries(each(50 * scale, (id) => [`/${id}.png`, photograph(320, 240, id)])),
  }),
  'One image of 20 megapixels': (scale) => ({
    '/': page('<img src="/large.png" width="1000">'),
    '/large.png': photograph(Math.round(1600 * Math.sqrt(scale)), Math.round(1250 * Math.sqrt(scale)), 0),
  }),
  '2,000 shadow roots, one sheet': (scale) => ({
    '/': page(
      ...each(200 * scale, (id) => `<div><template shadowrootmode="open">${entry(id % 20)}</template></div>`),
      `<script>
        const shared = new CSSStyleSheet();
        shared.replaceSync(\`${sheet(300, 20)}\`);
        for (const { shadowRoot } of document.querySelectorAll('div')) shadowRoot.adoptedStyleSheets.push(shared);
      </script>`,
    ),
  }),
  '50 frames from other sites': (scale) => ({
    '/': page(...each(5 * scale, (id) => `<iframe src="http://frame-${id}.test/"></iframe>`)),
    ...Object.fromEntries(each(5 * scale, (id) => [`http://frame-${id}.test/`, page(entry(id))])),
  }),
};

export const PLAIN_PAGE = page(...each(1000, entry));

/** Half of the lines are for all sites. None matches. */
export const cosmeticList = (count: number) =>
  each(count, (index) => `${index % 2 ? '' : `site-${index}.test`}##.advert-${index}`).join('\n');
