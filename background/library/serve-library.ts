import type { StoreTrouble } from '../../src/model/job.ts';
import { libraryChannel, type SavedFile } from '../../src/platform/library-channel.ts';
import { loadSettings } from '../../src/platform/stored-settings.ts';
import { troubleOf } from '../../src/store/database.ts';
import { addEntries, versionsOf } from '../../src/store/pages.ts';
import { downloadFile } from '../save/download-file.ts';
import { makeCopy } from '../save/make-copy.ts';
import { entryFor, fingerprintOf } from './record-copy.ts';

export function serveLibrary(): void {
  libraryChannel.serve({
    importFile,
    download: async ({ content, fileName }) =>
      void (await downloadFile(content, fileName, (await loadSettings()).askWhereToSave)),
  });
}

async function importFile({ html, url, encoding, savedAt }: SavedFile): Promise<'added' | 'known' | StoreTrouble> {
  const source = { html: await html.text(), url, encoding };
  // One of our own files, which cleaning again might change.
  const fingerprint = await fingerprintOf(source.html, savedAt);
  if ((await versionsOf(url)).some((page) => page.fingerprint === fingerprint)) return 'known';
  const order = { source, mode: 'page', format: 'html', unattended: false, offline: true, savedAt } as const;
  const entry = await entryFor(await makeCopy(order, new AbortController().signal), { url, mode: order.mode });
  return addEntries([entry]).then(([recorded]) => (recorded?.added ? 'added' : 'known'), troubleOf);
}
