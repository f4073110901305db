import { crx, type ManifestV3Export } from '@crxjs/vite-plugin';
import { defineConfig } from 'vite';
import { browsers, CHROME } from './build/browsers.ts';
import { locales } from './build/locales.ts';
import { licences } from './build/notices.ts';
import { pdfEncodings } from './build/pdf-encodings.ts';
import { publicSuffixes } from './build/public-suffixes.ts';
import manifest from './manifest.json' with { type: 'json' };
import about from './package.json' with { type: 'json' };

const { collect, notices } = licences();

export default defineConfig({
  plugins: [
    crx({ manifest: { ...manifest, version: about.version } as ManifestV3Export }),
    locales(),
    notices,
    pdfEncodings(),
    publicSuffixes(),
    browsers(),
  ],
  logLevel: 'warn',
  // HarfBuzz asks for Node's `module` only when it runs in Node.
  worker: { format: 'es', plugins: () => [collect], rolldownOptions: { external: ['module'] } },
  build: {
    outDir: CHROME,
    target: 'es2024',
    modulePreload: false,
    chunkSizeWarningLimit: 1000,
    rolldownOptions: {
      input: ['background/offscreen/index.html', 'options/welcome/index.html', 'options/transfer/command-line.html'],
    },
  },
});
