import fs from 'node:fs';
import path from 'node:path';

const NAMES = ['chromium', 'chromium-browser'];

/** The browser named by the CHROMIUM setting, or the first one on PATH. */
export function findChromium(): string {
  if (process.env.CHROMIUM) return process.env.CHROMIUM;
  const folders = (process.env.PATH ?? '').split(path.delimiter);
  const found = NAMES.flatMap((name) => folders.map((folder) => path.join(folder, name))).find(fs.existsSync);
  if (!found)
    throw new Error('No Chromium found. Install it (Debian: apt install chromium) or set CHROMIUM to its path.');
  return found;
}
