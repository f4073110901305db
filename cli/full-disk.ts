import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';

/** Chromium writes about 600 kB to start the extension's worker. With less room it fails without saying why. */
const LEAST_BYTES = 1e6;

/** Throws if the disk of the profile is full. Without a profile, the browser makes one in the temporary folder. */
export function refuseFullDisk(profile = os.tmpdir()): void {
  let folder = path.resolve(profile);
  while (!fs.existsSync(folder) && folder !== path.dirname(folder)) folder = path.dirname(folder);
  const { blocks, bavail, bsize } = fs.statfsSync(folder);
  // Some network file systems state no size at all.
  if (blocks > 0 && bavail * bsize < LEAST_BYTES)
    throw new Error(`The disk that holds ${profile} is full. Free some space on it, and run the command again.`);
}
