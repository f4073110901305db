import fs from 'node:fs';
import { test as base } from 'playwright/test';
import { type Extension, launchExtension } from './extension.ts';
import { type Server, startServer } from './server.ts';

export { expect } from 'playwright/test';

/** Each test gets a server and a browser profile of its own. */
export const test = base.extend<{ server: Server; extension: Extension }>({
  // oxlint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
  async server({}, use) {
    const server = await startServer();
    await use(server);
    server.close();
  },
  async extension({ server }, use) {
    const extension = await launchExtension(server);
    await use(extension);
    await extension.context.close();
    fs.rmSync(extension.profile, { recursive: true, force: true, maxRetries: 3 });
  },
});
