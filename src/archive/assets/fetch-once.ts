import { type Asset, type Downloader, isFailure } from '../../model/archive/asset.ts';
import { MEGABYTE, type Settings } from '../../model/rules/settings.ts';
import { identify } from './identify.ts';
import { type Lack, type Reference, requestFor } from './reference.ts';

export type Fetched = Asset | Lack;

export function keyOf({ kind, url }: Reference): string {
  return `${kind} ${url}`;
}

/** Gets each asset once, checks that it is the kind asked for, and keeps the save within its total size. */
export function fetchOnce(
  download: Downloader,
  settings: Settings,
  signal: AbortSignal,
): (reference: Reference) => Promise<Fetched> {
  const fetched = new Map<string, Promise<Fetched>>();
  const sheetPolicies = new Map<string, ReferrerPolicy | undefined>();
  let budget = settings.maxTotalMegabytes * MEGABYTE;

  async function get(reference: Reference): Promise<Fetched> {
    const { url, kind, from } = reference;
    if (budget <= 0) return { reason: 'over-budget' };
    const request = requestFor(reference, sheetPolicies, settings.maxAssetMegabytes * MEGABYTE);
    const result = url.startsWith('data:') ? await decode(url) : await download(request, signal);
    if (isFailure(result)) return result;
    const body = await identify(result, kind, from);
    if (!body) return { reason: 'wrong-type', usedByPage: result.usedByPage };
    if (kind === 'stylesheet') sheetPolicies.set(url, result.referrerPolicy).set(result.url, result.referrerPolicy);
    budget -= body.size;
    return budget < 0 ? { reason: 'over-budget' } : { url: result.url, body, referrerPolicy: result.referrerPolicy };
  }

  return (reference) => {
    const result = fetched.get(keyOf(reference)) ?? get(reference);
    fetched.set(keyOf(reference), result);
    return result;
  };
}

function decode(dataUrl: string): ReturnType<Downloader> {
  return fetch(dataUrl).then(
    async (response) => ({ url: '', body: await response.blob() }),
    () => ({ reason: 'bad-url' }),
  );
}
