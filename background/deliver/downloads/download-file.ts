import { type Failure, SaveError } from '../../../src/model/failure.ts';
import { privateDownload } from '../../../src/platform/browser-differences.ts';
import type { Profile } from '../../network/profile.ts';
import { callOffscreen, withOffscreen } from '../../offscreen-document.ts';
import { downloadEnded } from './download-ended.ts';
import { startDownload } from './start-download.ts';

export interface Downloaded {
  downloadId: number;
  /** Where it went, which the user or a name already taken may have changed. */
  path: string;
}

export interface DownloadOptions {
  /** Whether to show the "Save as" dialog. When absent, the browser's own setting decides. */
  ask?: boolean;
  /** Whether a task will try it again, so that it need not wait for a dialog that nobody asked for. */
  canWait?: boolean;
  overwrite?: boolean;
  profile?: Profile;
  /** Becomes the fragment of the download's address, so that it can be found in the browser's history. */
  tag?: string;
  cancel?: AbortSignal;
}

/** Writes a file to the downloads folder, and resolves once it is whole on disk. Rejects with a SaveError. */
export function downloadFile(file: Blob, fileName: string, options: DownloadOptions = {}): Promise<Downloaded> {
  const { ask, canWait, overwrite, profile, tag, cancel } = options;
  return withOffscreen(async () => {
    const url = await callOffscreen('addressOf', file);
    try {
      if (cancel?.aborted) throw new Error('Cancelled');
      const downloadId = await startDownload({
        url: tag ? `${url}#${tag}` : url,
        filename: fileName,
        saveAs: ask,
        conflictAction: overwrite ? 'overwrite' : 'uniquify',
        ...(profile === 'private' && privateDownload),
      });
      const { state, error, filename } = await downloadEnded(downloadId, { cancel, canWait });
      if (state !== 'complete') throw new Error(error);
      return { downloadId, path: filename };
    } catch (error) {
      throw error instanceof SaveError ? error : new SaveError(failureOf(error as Error));
    } finally {
      void callOffscreen('release', url);
    }
  });
}

function failureOf({ message }: Error): Failure {
  if (/cancel/i.test(message)) return { code: 'cancelled' };
  return message === 'FILE_NO_SPACE' ? { code: 'downloads-full' } : { code: 'download-failed', detail: message };
}
