/** All that is decided about a save is decided here, before its page is loaded. */
import browser from 'webextension-polyfill';
import type { Transport } from '../../src/fetch/guarded-downloader.ts';
import { traitsOf } from '../../src/model/archive/format-traits.ts';
import { DOWNLOADS } from '../../src/model/destinations/destination.ts';
import { SaveError } from '../../src/model/failure.ts';
import { DEFAULT_PLAN, type Plan } from '../../src/model/rules/plan.ts';
import type { SaveRequest } from '../../src/model/save.ts';
import { untilAborted } from '../../src/model/until-aborted.ts';
import { loadSettings } from '../../src/platform/stored-settings.ts';
import { loadDestinations } from '../../src/store/destinations/destinations.ts';
import { type Profile, profileOf, transportOf } from '../network/profile.ts';
import { planFor } from '../rules/plan-for.ts';
import { type Route, routesAmong } from './routes.ts';

export interface Order {
  request: SaveRequest;
  profile: Profile;
  /** Every request for the page and its assets goes through this. */
  transport: Transport;
  plan: Plan;
  /** Whether the copy is listed in the library. */
  isListed: boolean;
  /** The destinations are read while the page loads. This rejects if the database does. */
  routes: Promise<Route[]>;
  /** For a copy that cannot be stored, or would be nowhere. */
  lastResort: Route[];
}

export async function resolveOrder(request: SaveRequest): Promise<Order> {
  const { url, profile } = await placeOf(request);
  const planned = await planAt(url, { request, profile });
  const limit = AbortSignal.timeout(planned.plan.settings.deadlineSeconds * 1000);
  // A private window's save asks the database nothing.
  const setups = profile === 'private' ? Promise.resolve([]) : untilAborted(loadDestinations(), limit);
  const routes = setups.then((all) => routesAmong(all, request));
  routes.catch(() => undefined);
  return {
    request,
    profile,
    transport: transportOf(profile),
    ...planned,
    routes,
    lastResort: routesAmong([DOWNLOADS], request),
  };
}

/** A redirect may lead to a site with rules of its own. Nothing else about the order changes. */
export async function redirected(order: Order, url: string): Promise<Order> {
  return { ...order, ...(await planAt(url, order)) };
}

async function placeOf({ source }: SaveRequest): Promise<{ url: string; profile: Profile }> {
  if ('file' in source) return { url: source.file.url, profile: 'ordinary' };
  if ('url' in source) {
    const { url, windowId } = source;
    return { url, profile: windowId === undefined ? 'ordinary' : profileOf(await browser.windows.get(windowId)) };
  }
  const tab = await browser.tabs.get(source.tabId).catch(() => undefined);
  if (!tab) throw new SaveError('page-gone');
  return { url: tab.url ?? '', profile: profileOf(tab) };
}

async function planAt(
  url: string,
  { request, profile }: Pick<Order, 'request' | 'profile'>,
): Promise<Pick<Order, 'plan' | 'isListed'>> {
  const plan = await planOf(url, request);
  // The next comparison needs this copy.
  const isNeeded = request.purpose === 'library' || request.ifChanged !== undefined;
  return { plan, isListed: profile === 'ordinary' && (isNeeded || plan.settings.recordInLibrary) };
}

async function planOf(url: string, request: SaveRequest): Promise<Plan> {
  // An imported page stays as it was saved: no rule cuts it, and nothing is added or shrunk.
  if ('file' in request.source)
    return { ...DEFAULT_PLAN, settings: { ...(await loadSettings()), keepOriginalImages: true, sourceBar: false } };
  const { formats, keepOriginalImages = formats.some((format) => !traitsOf(format).shrinksImages) || undefined } =
    request;
  return planFor(url, { ...request, keepOriginalImages });
}
