// The types here are written out, not inferred from the schemas, so that they change only on purpose.
import { buildArchive } from './archive/build-archive.ts';
import { snapshotOfMarkup } from './archive/snapshot-of-markup.ts';
import { writeHtml } from './export/html.ts';
import { guardedDownloader, type Transport } from './fetch/guarded-downloader.ts';
import { withRetries } from './fetch/with-retries.ts';
import { DEFAULT_SETTINGS } from './model/rules/settings.ts';
import { makePlan } from './rules/make-plan.ts';
import { parseRule } from './rules/rules-file.ts';

/** Gets one stylesheet, image, font or framed page. `fetch` is such a function. It must give up when the signal aborts. */
export type Download = (
  url: string,
  init: { headers: { accept: string }; signal: AbortSignal },
) => Response | Promise<Response>;

/** A site rule, as in a rules file. */
export interface Rule {
  /** Without one, the rule applies to any page. */
  site?: string;
  /** CSS selectors of the parts to leave out. */
  delete?: string | string[];
  /** `text` turns links into plain text. */
  links?: 'absolute' | 'text';
  /** Added after the page's own CSS. */
  css?: string;
}

export interface CopyOptions {
  /** The page's address, from which its relative addresses start. */
  url: string;
  download: Download;
  rule?: Rule;
}

/** Something that the copy lacks. Later releases may add subjects and reasons. */
export interface Problem {
  /** Such as `image`, `stylesheet`, `font` or `frame`. */
  subject: string;
  /** Such as `not-found`, `timeout` or `wrong-type`. */
  reason: string;
  /** Only what is `lost` makes a copy incomplete. */
  weight: 'lost' | 'broken' | 'note';
  url?: string;
  /** The HTTP status, where the server answered. */
  status?: number;
}

export interface Copy {
  /** To be stored as UTF-8. */
  html: string;
  problems: Problem[];
}

/** A page's markup as one document that runs nothing and loads nothing. A failed download is a problem, not an error. */
export async function selfContainedHtml(html: string, { url, download, rule = {} }: CopyOptions): Promise<Copy> {
  if (typeof html !== 'string') throw new TypeError('html must be a string.');
  if (!URL.canParse(url)) throw new TypeError(`url must be an absolute address, not "${url}".`);
  if (typeof download !== 'function') throw new TypeError('download must be a function, such as fetch.');
  const plan = makePlan(url, [parseRule(rule)], DEFAULT_SETTINGS, { mode: 'page', purpose: 'button' });
  const deadline = AbortSignal.timeout(plan.settings.deadlineSeconds * 1000);
  const downloader = withRetries(guardedDownloader(url, transportOf(download)));
  const { archive, summary } = await buildArchive(snapshotOfMarkup({ html, url, encoding: 'UTF-8' }), {
    plan,
    download: (request) => downloader(request, deadline),
    signal: new AbortController().signal,
    savedAt: new Date().toISOString(),
  });
  if (summary.invalid.length > 0) throw new SyntaxError(`Not a valid selector: ${summary.invalid.join(', ')}`);
  const bytes = await (await writeHtml(archive)).arrayBuffer();
  // Where the file starts with a byte order mark, that is what declares its encoding.
  return { html: new TextDecoder('utf-8', { ignoreBOM: true }).decode(bytes), problems: archive.problems };
}

/** Where the caller followed a redirect, its target is checked and asked for like any other address. */
function transportOf(download: Download): Transport {
  return async ({ url, accept }, signal) => {
    const response = await download(url.href, { headers: { accept }, signal });
    return { response, location: response.redirected && response.url !== url.href ? response.url : undefined };
  };
}
