// Installs the programs that `npm start` needs, or with --tests those of `npm test`.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { alongPath, installedChromium } from './find-chromium.ts';
import { printRemark } from './print.ts';

const isOnPath = (name: string): boolean => alongPath(name).some(fs.existsSync);

/** By Debian package: whether what it gives is here. */
const FOR_START = { chromium: Boolean(process.env.CHROMIUM ?? installedChromium()) };
const FOR_TESTS = {
  ...FOR_START,
  'firefox-esr': Boolean(process.env.FIREFOX) || isOnPath('firefox-esr') || isOnPath('firefox'),
  git: isOnPath('git'),
  openssl: isOnPath('openssl'),
  epubcheck: isOnPath('epubcheck'),
  'debian-handbook': fs.existsSync('/usr/share/doc/debian-handbook/html'),
  'fonts-dejavu-core': fs.existsSync('/usr/share/fonts/truetype/dejavu'),
  'fonts-liberation': fs.existsSync('/usr/share/fonts/truetype/liberation'),
};

/** Stdout is left to the command that follows. */
function succeeds(command: string): boolean {
  const env = { ...process.env, DEBIAN_FRONTEND: 'noninteractive' };
  return spawnSync(command, { shell: true, stdio: ['ignore', 2, 2], env }).status === 0;
}

function setUp(needed: Record<string, boolean>): boolean {
  const missing = Object.keys(needed).filter((name) => !needed[name]);
  if (missing.length === 0) return true;
  const hasApt = isOnPath('apt-get');
  const byApt = `apt-get update -qq && apt-get install -qq -y ${missing.join(' ')}`;
  if (hasApt && process.getuid?.() === 0 && succeeds(byApt)) return true;
  // Playwright's browser needs no root.
  const byPlaywright = 'npx playwright-core install chromium';
  const hasBrowser = needed.chromium || succeeds(byPlaywright);
  if (hasBrowser && missing.every((name) => name === 'chromium')) return true;

  printRemark(`These are missing: ${missing.join(', ')}.`);
  if (hasApt) ['This installs them:', `  sudo sh -c '${byApt}'`].forEach(printRemark);
  else if (hasBrowser) printRemark('The tests that need them will fail.');
  else ['This installs a browser:', `  ${byPlaywright}`].forEach(printRemark);
  return hasBrowser && !hasApt;
}

process.exitCode = setUp(process.argv.includes('--tests') ? FOR_TESTS : FOR_START) ? 0 : 1;
