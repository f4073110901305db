import browser from 'webextension-polyfill';
import type { Transport } from '../../src/fetch/guarded-downloader.ts';
import { lacksItsToken } from '../../src/model/address/address-tokens.ts';
import { failureFrom, foundNoContent, SaveError } from '../../src/model/failure.ts';
import { LIMITS } from '../../src/model/limits.ts';
import type { Problem } from '../../src/model/archive/problem.ts';
import { type Pdf, PDF_TYPE } from '../../src/model/archive/pdf.ts';
import type { AddressSource, Markup, Visit } from '../../src/model/save.ts';
import { MEGABYTE } from '../../src/model/rules/settings.ts';
import type { Snapshot } from '../../src/model/archive/snapshot.ts';
import { hasSiteAccess } from '../../src/platform/site-access.ts';
import { anonymousFirst } from '../network/anonymous-first.ts';
import { asLink } from '../network/as-link.ts';
import { asPage, fetchLink, refuseInwardLink, type Served } from '../network/fetch-page.ts';
import { untilAborted } from '../../src/model/until-aborted.ts';
import { callOffscreen } from '../offscreen-document.ts';
import { captureTab } from './capture-tab.ts';
import { asPdf, fetchPdf, takesPdf } from './load-pdf.ts';
import { contentOfTab } from './obstacle.ts';
import { addressOf } from './page-address.ts';
import { type Order, redirected } from './order.ts';
import { withRenderedTab } from './rendered-tab.ts';
import type { SaveContext } from './save-context.ts';

const NEEDS_SCRIPTS: Problem = { subject: 'content', reason: 'unsupported', weight: 'lost' };
const NEVER_FILLED: Problem = { subject: 'content', reason: 'never-filled', weight: 'lost' };
/** Of the time that is left. The rest is for reading the page, and for its downloads. */
const SHARE_FOR_LOADING = 2 / 3;
const SHARE_FOR_WALKING = 2 / 3;

export interface LoadedPage extends Arrival {
  /** What the library knows the page by: the address that was asked for, without a fragment that only scrolls. */
  address: string;
}

export interface Arrival {
  page: Snapshot | Markup | Pdf;
  /** Where that address led. */
  url: string;
  /** As it holds for that address. */
  order: Order;
  /** The tab that shows it, whose cache has its assets. */
  tabId?: number;
  httpStatus?: number;
  visit?: Visit;
  /** The bytes as served. Never those that the site gave a signed-in user, since nothing cleans them. */
  original?: Blob;
  problems?: Problem[];
}

type Use<Result, Page = Arrival> = (loaded: Page) => Promise<Result>;

/** Loads an order's page, from a tab, an address or a file. A tab that is opened for it stays until `use` is done. */
export async function withPage<Result>(context: SaveContext, useLoaded: Use<Result, LoadedPage>): Promise<Result> {
  const { order } = context;
  const { source } = order.request;
  const use: Use<Result> = async (arrival) => useLoaded({ ...arrival, address: await addressOf(arrival, context) });
  if ('tabId' in source) return use(await readTab(source.tabId, context));
  if ('file' in source) return use({ page: source.file, url: source.file.url, order, problems: source.problems });
  return withAddress(source, context, use);
}

/** Fetches the page, or shows it in a background tab where it needs its scripts. */
async function withAddress<Result>(source: AddressSource, context: SaveContext, use: Use<Result>): Promise<Result> {
  const { order, deadline } = context;
  const { request, plan } = order;
  const address = { ...source, isFresh: request.ifChanged !== undefined };
  const inTab = (): Promise<Result> =>
    asLink(source, () =>
      withRenderedTab(address, deadline.after(SHARE_FOR_LOADING), async ({ tabId, httpStatus, unmatched }) => {
        const problems = unmatched ? [{ ...NEVER_FILLED, selectors: [unmatched] }] : [];
        return use({ problems, ...(await readTab(tabId, context)), httpStatus });
      }),
    );

  refuseInwardLink(source);
  if (lacksItsToken(source.url)) throw new SaveError('token-withheld');
  if (!(await hasSiteAccess(source.url))) throw new SaveError('site-access');
  if ((source.render ?? plan.settings.render) === 'always') {
    return inTab().catch(async (error: unknown) => {
      if (!(error instanceof SaveError && error.code === 'wrong-type' && takesPdf(request))) throw error;
      return use({ ...(await fetchPdf(source, context)), order });
    });
  }
  const fetchVia = (via: Transport): Promise<Served> =>
    fetchLink(source, plan.settings, deadline.due, { retries: false, takesPdf: takesPdf(request), via });
  // Only the library has a use for the bytes as served.
  const fetched = await (order.isListed ? anonymousFirst(fetchVia) : fetchVia(order.transport));
  const arrived = fetched.asset.url === source.url ? order : await redirected(order, fetched.asset.url);
  const pdf = asPdf(fetched);
  if (pdf) return use({ ...pdf, order: arrived });
  const { markup, httpStatus } = await asPage(fetched);
  const original = fetched.isAnonymous ? fetched.asset.body : undefined;
  const render = source.render ?? arrived.plan.settings.render;
  const isShell = await untilAborted(callOffscreen('isEmptyShell', markup.html), deadline.overdue);
  if (render === 'always' || (render === 'auto' && isShell)) return inTab();
  try {
    const problems = isShell && request.mode !== 'images' ? [NEEDS_SCRIPTS] : [];
    const visit = { askedFor: source.url };
    return await use({ page: markup, url: markup.url, order: arrived, httpStatus, visit, original, problems });
  } catch (error) {
    if (render === 'auto' && foundNoContent(failureFrom(error)) && /<script/i.test(await markup.html.text()))
      return inTab();
    throw error;
  }
}

async function readTab(tabId: number, context: SaveContext): Promise<Arrival> {
  const { deadline, lap } = context;
  const { source, purpose, mode, trigger, frameId = 0 } = context.order.request;
  // A page that is frozen, or shows a dialog, answers nothing.
  const content = await untilAborted(contentOfTab(tabId, { unattended: purpose !== 'button' }), deadline.due).catch(
    () => ({
      code: 'page-frozen' as const,
    }),
  );
  if ('code' in content) throw new SaveError(content);
  const { url = '' } = await browser.tabs.get(tabId);
  const order = 'url' in source && source.url !== url ? await redirected(context.order, url) : context.order;
  if (content.type === PDF_TYPE) return { ...(await fetchPdf({ url }, context, tabId)), order };
  const capture = {
    forReading: mode === 'article',
    selectionFrameId: mode === 'selection' ? frameId : undefined,
    isStill: 'tabId' in source && trigger !== undefined,
    walkMs: deadline.msLeft() * SHARE_FOR_WALKING,
    deadline,
  };
  const page = await captureTab(tabId, capture, lap);
  refuseAbove(LIMITS.snapshotMarkup, page.markupSize);
  refuseAbove(LIMITS.snapshot, page.tree.size);
  const { status, isRedirected } = content;
  const visit = 'url' in source ? { askedFor: source.url } : { status, isRedirected };
  return { page, url, order, tabId, visit };
}

function refuseAbove(megabytes: number, size: number): void {
  if (size > megabytes * MEGABYTE) throw new SaveError('page-too-large', String(megabytes));
}
