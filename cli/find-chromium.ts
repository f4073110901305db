import fs from 'node:fs';
import path from 'node:path';
import { chromium } from 'playwright-core';

const ON_PATH = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable'];
const ON_MAC = ['Chromium', 'Google Chrome'].map((name) => `/Applications/${name}.app/Contents/MacOS/${name}`);
const ON_WINDOWS = [process.env.PROGRAMFILES, process.env.LOCALAPPDATA].flatMap((folder) =>
  folder ? path.join(folder, 'Google/Chrome/Application/chrome.exe') : [],
);

const NONE_FOUND = `No Chromium or Chrome was found. Do one of these:
  sudo apt install chromium              on Debian
  npx playwright-core install chromium   on any system
  set CHROMIUM to the browser's path`;

/** The browser named by the CHROMIUM setting, or else the first one that is installed. */
export function findChromium(): string {
  const named = process.env.CHROMIUM;
  const candidates = named
    ? [named, ...alongPath(named)]
    : [...ON_PATH.flatMap(alongPath), ...ON_MAC, ...ON_WINDOWS, chromium.executablePath()];
  const found = candidates.find((file) => fs.existsSync(file) && fs.statSync(file).isFile());
  if (!found) throw new Error(named ? `CHROMIUM is set to ${named}, where there is no program.` : NONE_FOUND);
  return path.resolve(found);
}

export function alongPath(name: string): string[] {
  return (process.env.PATH ?? '').split(path.delimiter).map((folder) => path.join(folder, name));
}
