import { createHash } from 'node:crypto';
import path from 'node:path';
import { loadDatabase } from '../released/database-dump.ts';
import { readZip } from './containers.ts';
import type { Extension } from './extension.ts';

export const releasedFiles = (version = 1) =>
  readZip(path.join(import.meta.dirname, `../released/version-${version}.zip`));

/** What a release stored: its `database`, and the `storage` with its settings and rules. */
export const releasedProfile = (version = 1) => JSON.parse(String(releasedFiles(version)['profile.json']));

export const sha256 = (bytes: Buffer) => createHash('sha256').update(bytes).digest('hex');

/** The released profile with each of its files many times over, under other addresses. */
export function grownProfile(times: number) {
  const { database, storage } = releasedProfile();
  const { pages, details, blobs } = database.stores;
  for (const [place, copy] of pages.values.slice().entries()) {
    for (let time = 1; time < times; time++) {
      const file = Buffer.concat([
        Buffer.from(blobs.values[blobs.keys.indexOf(copy.checksum)].base64, 'base64'),
        Buffer.from(`<!-- ${place} ${time} -->`),
      ]);
      const [id, url, checksum] = [pages.values.length + 1, `${copy.meta.url}?${place}-${time}`, sha256(file)];
      pages.values.push({ ...copy, id, url, addresses: [url], meta: { ...copy.meta, url }, checksum });
      details.keys.push(id);
      details.values.push(details.values[place]);
      blobs.keys.push(checksum);
      blobs.values.push({ type: 'text/html', base64: file.toString('base64') });
    }
  }
  return { database, storage };
}

/** Puts such data in a profile and closes its browser, so that the next start is the first after an update. */
export async function leaveProfile(extension: Extension, { database, storage }) {
  const page = await extension.open('/options/index.html#settings');
  await page.evaluate((stored) => chrome.storage.local.set(stored), storage);
  const load = `(json) => (${loadDatabase.toString()})(JSON.parse(json)).then((held) => void (window.held = held))`;
  await (
    await page.evaluateHandle(`({ load: ${load} })`)
  ).evaluate((own: any, json) => own.load(json), JSON.stringify(database));
  await extension.context.close();
}
