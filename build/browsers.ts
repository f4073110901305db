import fs from 'node:fs';
import path from 'node:path';
import { zipSync } from 'fflate';
import type { Plugin } from 'vite';
import about from '../package.json' with { type: 'json' };
import { chromeManifest, firefoxManifest, type Manifest, storeManifest } from './manifests.ts';

export const CHROME = 'dist/chrome';
const FIREFOX = 'dist/firefox';
/** crxjs also builds each injected script as a module, which nothing loads. */
const SPARE_SCRIPT = /^(capture|highlighter|links|page-activity|picker|public-suffixes)\.ts-/;
/** Fixed, so that the same source gives the same ZIP. */
const ZIP_DATE = '2000-01-01T12:00';

/** Finishes dist/chrome and makes dist/firefox from it. With `--mode package`, also a ZIP of each for its store. */
export function browsers(): Plugin {
  return {
    name: 'stillpage:browsers',
    enforce: 'post',
    writeBundle: {
      order: 'post',
      sequential: true,
      handler() {
        const manifest = withWorkerNamedForVersion(chromeManifest(manifestIn(CHROME)));
        fs.writeFileSync(`${CHROME}/manifest.json`, asJson(manifest));
        for (const file of fs.readdirSync(`${CHROME}/assets`))
          if (SPARE_SCRIPT.test(file)) fs.rmSync(`${CHROME}/assets/${file}`);
        fs.rmSync(FIREFOX, { recursive: true, force: true });
        fs.cpSync(CHROME, FIREFOX, { recursive: true });
        fs.writeFileSync(`${FIREFOX}/manifest.json`, asJson(firefoxManifest(manifest)));
        if (this.environment.config.mode === 'package') [CHROME, FIREFOX].forEach(writeZip);
      },
    },
  };
}

/**
 * Chromium goes on running the worker that a profile has cached, beside an unpacked build's new pages, unless both the
 * version and the script's name are new. With only a new name it starts no worker at all.
 */
function withWorkerNamedForVersion(manifest: Manifest): Manifest {
  const name = `worker-${about.version}.js`;
  fs.renameSync(`${CHROME}/${manifest.background.service_worker}`, `${CHROME}/${name}`);
  return { ...manifest, background: { ...manifest.background, service_worker: name } };
}

function writeZip(folder: string): void {
  const files = fs
    .readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .filter((file) => fs.statSync(path.join(folder, file)).isFile())
    .sort()
    .map((file) => [file.replaceAll(path.sep, '/'), fs.readFileSync(path.join(folder, file))] as const);
  const entries = { ...Object.fromEntries(files), 'manifest.json': asJson(storeManifest(manifestIn(folder))) };
  const zip = `dist/${about.name}-${about.version}-${path.basename(folder)}.zip`;
  fs.writeFileSync(zip, zipSync(entries, { level: 9, mtime: ZIP_DATE }));
  console.log(zip);
}

function manifestIn(folder: string): Manifest {
  return JSON.parse(fs.readFileSync(`${folder}/manifest.json`, 'utf8')) as Manifest;
}

function asJson(manifest: object): Buffer {
  return Buffer.from(JSON.stringify(manifest, null, 2));
}
