import fs from 'node:fs';
import path from 'node:path';

/** Where Chromium lists a profile's open tabs. Cookies are kept elsewhere. */
const TAB_LISTS = ['Default/Sessions', 'Default/Sessions_Encrypted'];

/**
 * Starts a profile's browser without the tabs of its last run. They would load again unasked, and Playwright waits in
 * vain for a tab that commits just as it attaches: Chromium sends no `Page.frameNavigated` for that one.
 * The lists are put back if the start fails, since another browser may have the profile open.
 */
export async function withoutLastTabs<Started>(profile: string, start: () => Promise<Started>): Promise<Started> {
  const lists = TAB_LISTS.map((name) => path.join(profile, name)).filter((list) => fs.existsSync(list));
  const aside = (list: string): string => `${list}.${process.pid}`;
  for (const list of lists) fs.renameSync(list, aside(list));
  try {
    const started = await start();
    for (const list of lists) fs.rmSync(aside(list), { recursive: true });
    return started;
  } catch (error) {
    for (const list of lists) {
      fs.rmSync(list, { recursive: true, force: true });
      fs.renameSync(aside(list), list);
    }
    throw error;
  }
}
