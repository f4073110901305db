import type { Archive } from '../../model/archive/archive.ts';
import type { Asset, Downloader } from '../../model/archive/asset.ts';
import type { Problem } from '../../model/archive/problem.ts';
import type { Settings } from '../../model/rules/settings.ts';
import { replaceTokens, tokenMaker, tokensIn } from '../asset-tokens.ts';
import { cleanSvg } from '../images/clean-svg.ts';
import { SVG_TYPE } from '../namespaces.ts';
import { type Fetched, fetchOnce, keyOf } from './fetch-once.ts';
import { problemFor, type Reference } from './reference.ts';
import type { Shrinker, Size, TextNeeds } from './shrinker.ts';

/** An address that loads nothing and shows as a missing file would. */
export const NOTHING = 'data:,';

/** The assets of one save. Whatever cannot be had is reported here, so a pass need not. */
export interface AssetStore {
  /** An asset for a pass to read. */
  fetch(reference: Reference): Promise<Asset | undefined>;
  /** The token that stands for an asset. Its download starts now, and may yet fail. */
  embed(reference: Reference): string;
  /** The token for bytes that are already here. */
  add(body: Blob, demand?: Demand): string;
  /** An embedded asset's size: as it arrived, which is known sooner, or as it will be in the file. */
  sizeOf(token: string, stage: 'arrived' | 'shrunk'): Promise<number>;
  /** Waits for the assets that finished markup names. */
  collect(markup: string): Promise<Pick<Archive, 'html' | 'assets'>>;
}

interface Options {
  download: Downloader;
  signal: AbortSignal;
  settings: Settings;
  report: (problem: Problem) => void;
  shrinker?: Partial<Shrinker>;
}

/** What all the places that name an asset need of it. */
type Demand = Pick<Reference, 'needed' | 'exact' | 'text'>;

export function openAssetStore({ download, signal, settings, report, shrinker }: Options): AssetStore {
  const get = fetchOnce(download, settings, signal);
  const nextToken = tokenMaker();
  const embedded = new Map<string, { token: string; demand: Demand }>();
  const originals = new Map<string, Promise<Asset | undefined>>();
  const results = new Map<string, Promise<Asset | undefined>>();

  async function fetch(reference: Reference): Promise<Asset | undefined> {
    const first: Fetched = await get(reference);
    if ('body' in first) return first;
    for (const url of reference.alternatives ?? []) {
      const next = await get({ ...reference, url });
      if ('body' in next) return next;
    }
    // A copy that is imported again has this address for what its problems name already.
    if (reference.importance !== 'optional' && reference.url !== NOTHING) report(problemFor(reference, first));
    return undefined;
  }

  const cleanFiles = new Map<Blob, Promise<Blob | undefined>>();

  /** A reader can open an image in a tab of its own, where an SVG file is a document. */
  async function cleaned(asset: Asset | undefined, reference?: Reference): Promise<Asset | undefined> {
    if (asset?.body.type !== SVG_TYPE) return asset;
    if (!cleanFiles.has(asset.body)) cleanFiles.set(asset.body, cleanSvg(asset.body));
    const body = await cleanFiles.get(asset.body);
    if (!body && reference && reference.importance !== 'optional')
      report(problemFor(reference, { reason: 'wrong-type' }));
    return body && { ...asset, body };
  }

  async function shrunk(asset: Asset | undefined, { needed, exact, text }: Demand): Promise<Asset | undefined> {
    if (!asset || !shrinker || signal.aborted || exact) return asset;
    const { body } = asset;
    if (text) return { ...asset, body: (await shrinker.font?.(body, text)) ?? body };
    return body.type.startsWith('image/') && !settings.keepOriginalImages
      ? { ...asset, served: body, body: (await shrinker.image?.(body, needed)) ?? body }
      : asset;
  }

  return {
    fetch,
    embed(reference) {
      const entry = embedded.get(keyOf(reference)) ?? { token: nextToken(), demand: reference };
      const original = fetch(reference).then((asset) => cleaned(asset, reference));
      const demand = joined(entry.demand, reference);
      if (!results.has(entry.token) || demand !== entry.demand) {
        // A greater demand that comes before the bytes do saves shrinking them twice.
        results.set(
          entry.token,
          original.then((asset) => (entry.demand === demand ? shrunk(asset, demand) : results.get(entry.token))),
        );
      }
      entry.demand = demand;
      originals.set(entry.token, original);
      embedded.set(keyOf(reference), entry);
      return entry.token;
    },
    add(body, demand = {}) {
      const token = nextToken();
      results.set(
        token,
        cleaned({ url: '', body }).then((asset) => shrunk(asset, demand)),
      );
      return token;
    },
    sizeOf: async (token, stage) => (await (stage === 'arrived' ? originals : results).get(token))?.body.size ?? 0,
    async collect(markup) {
      const assets = new Map<string, Asset>();
      for (const token of new Set(tokensIn(markup))) {
        const asset = await results.get(token);
        if (asset) assets.set(token, asset);
      }
      return {
        assets,
        html: replaceTokens(markup, (token) => (assets.has(token) || !results.has(token) ? token : NOTHING)),
      };
    },
  };
}

/** A demand that meets both. It is `first` itself where that is enough, so the caller can tell that nothing changed. */
function joined(first: Demand, second: Demand): Demand {
  if (first.text && second.text) {
    const [one, other] = [first.text, second.text];
    const both = (key: keyof TextNeeds): string[] => [...new Set(one[key]).union(new Set(other[key]))];
    const text = {
      characters: both('characters'),
      features: both('features'),
      words: one.words && other.words && both('words'),
    };
    return (['characters', 'features', 'words'] as const).every((key) => text[key]?.length === one[key]?.length)
      ? first
      : { text };
  }
  if (first.exact) return first;
  if (second.exact) return second;
  if (!first.needed) return first;
  if (!second.needed) return {};
  const needed: Size = [Math.max(first.needed[0], second.needed[0]), Math.max(first.needed[1], second.needed[1])];
  return needed[0] > first.needed[0] || needed[1] > first.needed[1] ? { needed } : first;
}
