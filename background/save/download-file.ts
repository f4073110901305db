import browser from 'webextension-polyfill';
import { SaveError } from '../../src/model/save.ts';
import { engineChannel } from '../../src/platform/engine-channel.ts';
import { withOffscreen } from '../offscreen-document.ts';

export interface Downloaded {
  downloadId: number;
  /** Where it went, which the user or a name already taken may have changed. */
  path: string;
}

/** Writes a file to the downloads folder, and resolves once it is whole on disk. Rejects with a SaveError. */
export function downloadFile(
  file: Blob,
  fileName: string,
  ask = false,
  conflictAction: 'uniquify' | 'overwrite' = 'uniquify',
): Promise<Downloaded> {
  return withOffscreen(async (engineReady) => {
    await engineReady;
    const url = await engineChannel.call('addressOf', file);
    try {
      const downloadId = await browser.downloads.download({
        url,
        filename: fileName,
        saveAs: ask || undefined,
        conflictAction,
      });
      const { state, error, filename } = await finished(downloadId);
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

function finished(id: number): Promise<browser.Downloads.DownloadItem> {
  return new Promise((resolve, reject) => {
    const check = async (): Promise<void> => {
      const [item] = await browser.downloads.search({ id });
      if (item?.state === 'in_progress') return;
      browser.downloads.onChanged.removeListener(onChanged);
      if (item) resolve(item);
      else reject(new Error('Cancelled'));
    };
    const onChanged = (change: { id: number; state?: unknown }): void =>
      void (change.id === id && change.state && check());
    browser.downloads.onChanged.addListener(onChanged);
    void check();
  });
}
