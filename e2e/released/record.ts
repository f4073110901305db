import fs from 'node:fs';
import path from 'node:path';
import { strToU8, zipSync } from 'fflate';
import { type Extension, launchExtension } from '../support/extension.ts';
import { LIBRARY } from '../support/queue.ts';
import { type Server, startServer } from '../support/server.ts';
import { dumpDatabase } from './database-dump.ts';

/**
 * Runs the released build that the first argument names, and writes what it stored to version-N.zip beside this file:
 * its database, settings and rules as profile.json, and its own backup as backup.zip.
 */
export async function record(use: (server: Server, extension: Extension) => Promise<void>) {
  const server = await startServer();
  const extension = await launchExtension(server, undefined, path.resolve(process.argv[2]));
  try {
    await use(server, extension);
    const library = await extension.open(LIBRARY);
    await library.getByRole('button', { name: 'Back up' }).click();
    await library.getByText('The backup is in your downloads.').waitFor();
    const backup = fs.readdirSync(extension.downloads).find((name) => name.startsWith('Stillpage backup'));
    const database = await library.evaluate(dumpDatabase);
    const storage = await library.evaluate(() => chrome.storage.local.get());
    const files = {
      'profile.json': strToU8(JSON.stringify({ database, storage }).replaceAll(extension.downloads, '/downloads')),
      'backup.zip': fs.readFileSync(path.join(extension.downloads, backup)),
    };
    fs.writeFileSync(path.join(import.meta.dirname, `version-${database.version}.zip`), zipSync(files, { level: 9 }));
  } finally {
    await extension.context.close();
    server.close();
    fs.rmSync(extension.profile, { recursive: true, force: true, maxRetries: 3 });
  }
}
