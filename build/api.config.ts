import { defineConfig } from 'vite';
import { licences } from './notices.ts';

export default defineConfig({
  plugins: [licences().notices],
  logLevel: 'warn',
  publicDir: false,
  build: {
    outDir: 'dist/api',
    target: 'es2024',
    lib: { entry: 'src/index.ts', formats: ['es'], fileName: 'index' },
  },
});
