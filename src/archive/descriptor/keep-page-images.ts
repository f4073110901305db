import { imageDimensionsFromData } from 'image-dimensions';
import { SaveError } from '../../model/failure.ts';
import { furtherPages } from '../chapter/further-pages.ts';
import { create, type Draft } from '../draft.ts';
import type { Pass, PassContext } from '../pass.ts';
import { findPageImages, type PageImage } from './find-page-images.ts';

const STYLE = 'body{margin:0;background:#222}img{display:block;max-width:100%;margin:auto}';
/** Icons, avatars and buttons have no side this long, and no file this large. */
const SHORTEST_PAGE_SIDE = 250;
const LARGEST_ICON_BYTES = 100_000;

/** Leaves of the page only its pictures, one under the other. */
export const keepPageImages: Pass = async (draft, context) => {
  const sources = [draft, ...(context.plan.chapter ? await furtherPages(draft, context) : [])];
  const kept = await Promise.all(
    picturesOn(sources, context).map(async ({ image, source, described }) => {
      const body = await bytesOf(image, source, context);
      return body && (described || !(await isIcon(body))) ? [pageOf(image, draft)] : [];
    }),
  );
  const pages = kept.flat();
  if (pages.length === 0) throw new SaveError('no-images');

  const viewport = create(draft, 'meta', { name: 'viewport', content: 'width=device-width' });
  const title = create(draft, 'title', {}, context.meta.title);
  const head = create(draft, 'head', {}, title, viewport, create(draft, 'style', {}, STYLE));
  draft.document.documentElement.replaceWith(create(draft, 'html', {}, head, create(draft, 'body', {}, ...pages)));
  draft.adopted.clear();
};

interface Picture {
  image: PageImage;
  source: Draft;
  described: boolean;
}

/** Without those that an earlier one of the web pages has shown, or that all of them show, as they do a banner. */
function picturesOn(sources: Draft[], context: PassContext): Picture[] {
  const found = sources.map((source) => ({ source, ...findPageImages(source, context) }));
  const isBanner = ({ url }: PageImage): boolean =>
    found.length > 2 && found.every(({ images }) => images.some((image) => image.url === url));
  const earlier = new Set<string | undefined>();
  return found.flatMap(({ source, images, described }, index) => {
    if (index > 0 && images.every(isBanner))
      context.report({ subject: 'page', reason: 'unsupported', weight: 'lost', url: source.snapshot.url });
    const own = images.filter((image) => !image.url || !(earlier.has(image.url) || isBanner(image)));
    for (const { url } of own) earlier.add(url);
    return own.map((image) => ({ image, source, described }));
  });
}

async function bytesOf({ element, url }: PageImage, draft: Draft, { assets }: PassContext): Promise<Blob | undefined> {
  if (!url) return draft.snapshot.pictures[draft.live.get(element)?.picture ?? -1];
  const referrerPolicy = element.getAttribute('referrerpolicy');
  return (await assets.fetch({ url, kind: 'image', from: draft.snapshot, referrerPolicy, importance: 'essential' }))
    ?.body;
}

function pageOf({ element, url }: PageImage, draft: Draft): Element {
  const page = create(draft, 'img', { alt: element.getAttribute('alt') ?? '' });
  if (url) page.setAttribute('src', url);
  else draft.live.set(page, { picture: draft.live.get(element)?.picture });
  return page;
}

async function isIcon(body: Blob): Promise<boolean> {
  if (body.size > LARGEST_ICON_BYTES) return false;
  // A small file of these types is a logo far more often than a page.
  if (/svg|icon|bmp/.test(body.type)) return true;
  const size = imageDimensionsFromData(await body.bytes());
  // One that states no size may be a damaged page, so it stays, for the writer to report.
  return size !== undefined && Math.max(size.width, size.height) < SHORTEST_PAGE_SIDE;
}
