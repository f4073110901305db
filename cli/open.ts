import { showBrowser } from './browser.ts';
import { addressOf } from './inputs.ts';
import { parseOptions } from './options.ts';

export async function open(args: string[]): Promise<number> {
  const { values, positionals } = parseOptions(args, { profile: { type: 'string' } });
  await showBrowser(
    values.profile,
    positionals.map((typed) => addressOf(typed).url),
  );
  return 0;
}
