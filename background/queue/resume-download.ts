import browser from 'webextension-polyfill';
import type { Job } from '../../src/model/job.ts';
import { loadJobs } from '../../src/store/jobs.ts';
import { downloadFile } from '../save/download-file.ts';

/** The path without the number that the browser adds to a name that is taken. */
const unnumbered = (path: string): string => path.replace(/ ?\(\d+\)(\.\w+)$/, '$1');

/**
 * Writes the file of a job that was cut off after storing its copy, unless it had been written by then. No transaction
 * spans the database and the downloads folder, so this goes by the traces, and never touches an earlier file.
 * Gives the file's path.
 */
export async function resumeDownload({ copy, pageId }: Job, html: Blob): Promise<string | undefined> {
  if (!copy) return undefined;
  const history = await browser.downloads.search({ limit: 0 });
  const owned = new Set((await loadJobs()).map(({ path }) => path));
  const stem = copy.fileName.replace(/^.*\/|\.\w+$/g, '');
  const written = history.find(
    ({ state, startTime, fileSize, filename }) =>
      state === 'complete' &&
      Date.parse(startTime) >= copy.storedAt &&
      fileSize === html.size &&
      filename.includes(stem) &&
      !owned.has(filename),
  );
  if (written) return written.filename;

  // A browser that is killed forgets its last downloads. Then the trace is a name taken by a file that nobody knows.
  const { downloadId, path } = await downloadFile(html, copy.fileName);
  const taken = unnumbered(path);
  const isKnown = owned.has(taken) || history.some(({ state, filename }) => state === 'complete' && filename === taken);
  // That is good evidence and no proof, so it is acted on only where the library has the copy too.
  if (path.endsWith(`${stem}.html`) || isKnown || pageId === undefined) return path;
  await browser.downloads.removeFile(downloadId);
  await browser.downloads.erase({ id: downloadId });
  return taken;
}
