import browser from 'webextension-polyfill';
import type { Series } from '../../src/model/series/series.ts';
import { downloadFile } from '../deliver/downloads/download-file.ts';

/** Where the files of one series go. */
export interface SeriesFolder {
  /** Gives the name that the file got: another one, if this is taken and not to be overwritten. */
  write(name: string, file: Blob, options: { overwrite: boolean }): Promise<string>;
  remove(name: string): Promise<void>;
  /** Whether a file that was written earlier is known to be gone. */
  lacks(name: string): boolean;
  /** For a file that is up to date here, and that a destination added since may still need. */
  keep?(name: string, make: () => Promise<Blob>): Promise<void>;
  /** The latest download, by which the browser can show the folder. */
  downloadId?: number;
}

export function folderInDownloads({ folder }: Series): SeriesFolder {
  const download = (name: string, file: Blob, overwrite: boolean): ReturnType<typeof downloadFile> =>
    downloadFile(file, `${folder}/${name}`, { ask: false, canWait: true, overwrite });
  return {
    async write(name, file, { overwrite }) {
      const { path, downloadId } = await download(name, file, overwrite);
      this.downloadId = downloadId;
      return path.replace(/.*[\\/]/s, '');
    },
    // The browser deletes only a file that is in its history of downloads, which the user may have cleared. So the file
    // is first overwritten by an empty download.
    async remove(name) {
      const { downloadId } = await download(name, new Blob([], { type: 'application/octet-stream' }), true);
      await browser.downloads.removeFile(downloadId);
      await browser.downloads.erase({ id: downloadId });
    },
    lacks: () => false,
  };
}
