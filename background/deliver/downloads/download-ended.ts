import browser from 'webextension-polyfill';
import { SaveError } from '../../../src/model/failure.ts';

type Download = browser.Downloads.DownloadItem;

/** A download gets its path within moments, unless a dialog is waiting for one. */
const DIALOG_MS = 10_000;

/**
 * Chromium's own "Ask where to save" overrides `saveAs: false`, and no extension can read that setting. So a
 * download that `canWait` and gets no path is taken back, and this rejects as `asks-where`.
 */
export async function downloadEnded(
  id: number,
  { cancel, canWait }: { cancel?: AbortSignal; canWait?: boolean } = {},
): Promise<Download> {
  // It may have ended meanwhile.
  const stop = (): void => void browser.downloads.cancel(id).catch(() => undefined);
  async function stopIfAsking(): Promise<void> {
    const download = await downloadWithId(id);
    if (download?.filename === '') stop();
  }
  const timer = canWait ? setTimeout(() => void stopIfAsking(), DIALOG_MS) : undefined;
  cancel?.addEventListener('abort', stop);
  if (cancel?.aborted) stop();
  const ended = await untilEnded(id);
  clearTimeout(timer);
  cancel?.removeEventListener('abort', stop);
  if (!ended) throw new SaveError('cancelled');
  if (!canWait || cancel?.aborted || ended.filename || ended.error !== 'USER_CANCELED') return ended;
  await browser.downloads.erase({ id });
  throw new SaveError('asks-where');
}

/** Nothing if it was erased. */
function untilEnded(id: number): Promise<Download | undefined> {
  return new Promise((resolve) => {
    const check = async (): Promise<void> => {
      const download = await downloadWithId(id);
      if (download?.state === 'in_progress') return;
      browser.downloads.onChanged.removeListener(onChanged);
      resolve(download);
    };
    const onChanged = (change: { id: number; state?: unknown }): void => {
      if (change.id === id && change.state) void check();
    };
    browser.downloads.onChanged.addListener(onChanged);
    void check();
  });
}

async function downloadWithId(id: number): Promise<Download | undefined> {
  return (await browser.downloads.search({ id }))[0];
}
