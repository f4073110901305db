import browser from 'webextension-polyfill';
import { SaveError } from '../../src/model/failure.ts';
import { privateDownload } from '../../src/platform/browser-differences.ts';
import { engineChannel } from '../../src/platform/engine-channel.ts';
import type { Profile } from '../network/profile.ts';
import { withOffscreen } from '../offscreen-document.ts';
import { startDownload } from './start-download.ts';

export interface Downloaded {
  downloadId: number;
  /** Where it went, which the user or a name already taken may have changed. */
  path: string;
}

export interface DownloadOptions {
  /** Whether to show the "Save as" dialog. When absent, the browser's own setting decides. */
  ask?: boolean;
  overwrite?: boolean;
  profile?: Profile;
  /** Becomes the fragment of the download's address, so that it can be found in the browser's history. */
  tag?: string;
  cancel?: AbortSignal;
}

/** Writes a file to the downloads folder, and resolves once it is whole on disk. Rejects with a SaveError. */
export function downloadFile(file: Blob, fileName: string, options: DownloadOptions = {}): Promise<Downloaded> {
  const { ask, overwrite, profile, tag, cancel } = options;
  return withOffscreen(async (engineReady) => {
    await engineReady;
    const url = await engineChannel.call('addressOf', file);
    try {
      if (cancel?.aborted) throw new Error('Cancelled');
      const downloadId = await startDownload({
        url: tag ? `${url}#${tag}` : url,
        filename: fileName,
        saveAs: ask,
        conflictAction: overwrite ? 'overwrite' : 'uniquify',
        ...(profile === 'private' && privateDownload),
      });
      const { state, error, filename } = await downloadEnded(downloadId, cancel);
      if (state !== 'complete') throw new Error(error);
      return { downloadId, path: filename };
    } catch (error) {
      const { message } = error as Error;
      throw /cancel/i.test(message) ? new SaveError('cancelled') : new SaveError('download-failed', message);
    } finally {
      void engineChannel.call('release', url);
    }
  });
}

export function downloadEnded(id: number, cancel?: AbortSignal): Promise<browser.Downloads.DownloadItem> {
  return new Promise((resolve, reject) => {
    // It may have ended meanwhile.
    const stop = (): void => void browser.downloads.cancel(id).catch(() => undefined);
    const check = async (): Promise<void> => {
      const [item] = await browser.downloads.search({ id });
      if (item?.state === 'in_progress') return;
      browser.downloads.onChanged.removeListener(onChanged);
      cancel?.removeEventListener('abort', stop);
      if (item) resolve(item);
      else reject(new Error('Cancelled'));
    };
    const onChanged = (change: { id: number; state?: unknown }): void => {
      if (change.id === id && change.state) void check();
    };
    browser.downloads.onChanged.addListener(onChanged);
    cancel?.addEventListener('abort', stop);
    if (cancel?.aborted) stop();
    void check();
  });
}
