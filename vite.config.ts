import { crx, type ManifestV3Export } from '@crxjs/vite-plugin';
import { defineConfig } from 'vite';
import { locales } from './build/locales.ts';
import { privateResources } from './build/private-resources.ts';
import manifest from './manifest.json' with { type: 'json' };

const outDir = 'dist/chrome';

export default defineConfig({
  plugins: [crx({ manifest: manifest as ManifestV3Export }), locales(), privateResources(outDir)],
  logLevel: 'warn',
  worker: { format: 'es' },
  build: {
    outDir,
    target: 'es2024',
    modulePreload: false,
    chunkSizeWarningLimit: 1000,
    rolldownOptions: { input: ['background/offscreen/index.html'] },
  },
});
