import browser from 'webextension-polyfill';
import { spellingsOf } from '../../../src/export/file-name.ts';

/** Chromium's words, and Firefox's. */
const NAME_REFUSED = /invalid filename|illegal characters/i;

/** Starts a download under the first spelling of its name that the browser accepts. */
export async function startDownload(
  options: browser.Downloads.DownloadOptionsType & { filename: string },
): Promise<number> {
  let refusal: unknown;
  for (const filename of spellingsOf(options.filename)) {
    try {
      return await browser.downloads.download({ ...options, filename });
    } catch (error) {
      if (!NAME_REFUSED.test(String(error))) throw error;
      refusal = error;
    }
  }
  throw refusal;
}
