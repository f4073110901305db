import { showBrowser } from './browser.ts';
import { addressOf } from './inputs.ts';
import { PAGE_OPTIONS, parseOptions } from './options.ts';

export async function open(args: string[]): Promise<number> {
  const { values, positionals } = parseOptions(args, { profile: PAGE_OPTIONS.profile });
  await showBrowser(values.profile, positionals.map(addressOf));
  return 0;
}
