import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { test as base } from './command-line.ts';

/** Room for a fresh profile and a few pages. */
const SIZE = '64m';

export interface SmallDisk {
  folder: string;
  /** Takes all but so many bytes, also of the room that a program has given back since the last call. */
  fill(bytesLeft?: number): void;
  free(): void;
}

function smallDiskAt(folder: string): SmallDisk {
  const filler = path.join(folder, 'filler');
  return {
    folder,
    fill(bytesLeft = 0) {
      const { bavail, bsize } = fs.statfsSync(folder);
      try {
        fs.appendFileSync(filler, Buffer.alloc(bavail * bsize - bytesLeft));
      } catch (error) {
        // A running browser may take the last of it first.
        if (error.code !== 'ENOSPC') throw error;
      }
    },
    free: () => fs.rmSync(filler),
  };
}

/** Gives a test a real file system that it can fill, and skips the test where it may not mount one. */
export const test = base.extend<{ disk: SmallDisk }>({
  // oxlint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
  async disk({}, use, testInfo) {
    const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'stillpage-disk-'));
    const mount = spawnSync('mount', ['-t', 'tmpfs', '-o', `size=${SIZE}`, 'tmpfs', folder], { encoding: 'utf8' });
    if (mount.status !== 0) {
      fs.rmdirSync(folder);
      testInfo.skip(true, `No tmpfs can be mounted here: ${mount.error?.message ?? mount.stderr.trim()}`);
    }
    await use(smallDiskAt(folder));
    // A browser of a failed test may still have files open.
    spawnSync('umount', ['--lazy', folder]);
    fs.rmdirSync(folder);
  },
});
