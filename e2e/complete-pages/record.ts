/**
 * Has Chromium and Firefox save the lesson as "Webpage, Complete", and writes chromium.zip and firefox.zip beside this
 * file. No protocol offers that command, so xdotool presses its keys: run this under xvfb-run.
 */
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { zipSync } from 'fflate';
import { expect } from 'playwright/test';
import puppeteer, { type LaunchOptions } from 'puppeteer-core';
import { findChromium } from '../../cli/find-chromium.ts';
import { findFirefox, loopbackPreferences } from '../support/firefox.ts';
import { resolverFlag, startServer } from '../support/server.ts';
import { LESSON, LESSON_SITE } from './lesson.ts';

const PATIENCE = { timeout: 60_000, intervals: [2000] };
const xdotool = (...command: string[]) => execFileSync('xdotool', command, { encoding: 'utf8' }).trim().split('\n')[0];
const focus = (title: string) =>
  expect(() => xdotool('windowfocus', xdotool('search', '--onlyvisible', '--name', title))).toPass(PATIENCE);

async function record(name: string, options: LaunchOptions) {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'stillpage-complete-'));
  const browser = await puppeteer.launch({ ...options, headless: false, defaultViewport: null, timeout: 120_000 });
  try {
    await (await browser.pages())[0].goto(LESSON);
    await focus('Learn C#');
    xdotool('sleep', '3', 'mousemove', '600', '600', 'click', '1', 'sleep', '1', 'key', 'ctrl+s');
    await focus('^Save');
    xdotool('sleep', '3', 'key', 'ctrl+a', 'type', '--delay', '60', `${folder}/Learn C#.html`);
    xdotool('sleep', '1', 'key', 'alt+s');
    await expect.poll(() => fs.existsSync(path.join(folder, 'Learn C#.html')), PATIENCE).toBe(true);
    xdotool('sleep', '5');
  } finally {
    await browser.close();
  }
  const files = (fs.readdirSync(folder, { recursive: true }) as string[])
    .filter((file) => fs.statSync(path.join(folder, file)).isFile())
    .map((file) => [file, fs.readFileSync(path.join(folder, file))]);
  fs.writeFileSync(path.join(import.meta.dirname, `${name}.zip`), zipSync(Object.fromEntries(files), { level: 9 }));
  fs.rmSync(folder, { recursive: true });
}

const server = await startServer();
server.serve(LESSON_SITE);
try {
  const args = [resolverFlag(server), '--no-proxy-server', '--no-sandbox'];
  await record('chromium', { executablePath: findChromium(), args });
  await record('firefox', {
    browser: 'firefox',
    executablePath: findFirefox(),
    extraPrefsFirefox: { ...loopbackPreferences(server), 'remote.bidi.dismiss_file_pickers.enabled': false },
  });
} finally {
  server.close();
}
