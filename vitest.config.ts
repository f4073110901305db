import { playwright } from '@vitest/browser-playwright';
import { defineConfig } from 'vitest/config';
import { findChromium } from './cli/find-chromium.ts';

const NODE_TESTS = '**/*.node.test.ts';
const ELSEWHERE = ['node_modules', 'dist', 'e2e'];

export default defineConfig({
  optimizeDeps: { entries: ['{src,content,background,options,popup}/**/*.test.{ts,tsx}', `!${NODE_TESTS}`] },
  test: {
    projects: [
      { test: { name: 'node', include: [NODE_TESTS], exclude: ELSEWHERE, testTimeout: 60_000 } },
      {
        extends: true,
        test: {
          name: 'browser',
          include: ['**/*.test.{ts,tsx}'],
          exclude: [...ELSEWHERE, NODE_TESTS],
          testTimeout: 60_000,
          browser: {
            enabled: true,
            headless: true,
            screenshotFailures: false,
            api: { host: '127.0.0.1' },
            instances: [{ browser: 'chromium' }],
            provider: playwright({
              launchOptions: { executablePath: findChromium(), args: ['--host-resolver-rules=MAP * 127.0.0.1'] },
            }),
          },
        },
      },
    ],
  },
});
