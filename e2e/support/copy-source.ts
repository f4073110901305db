import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { ROOT, type Shell } from './command-line.ts';

/** What a clone would hold if the working tree were committed. */
export function copySource(shell: Shell) {
  const source = path.join(shell.home, 'source');
  const files = execFileSync('git', ['ls-files', '-coz', '--exclude-standard'], { cwd: ROOT, encoding: 'utf8' });
  for (const file of files.split('\0').filter((name) => name && fs.existsSync(path.join(ROOT, name))))
    fs.cpSync(path.join(ROOT, file), path.join(source, file));
  return source;
}
