import { shownVersion } from '../src/model/library/versions.ts';
import { withExtension } from './browser.ts';
import { destinationOf } from './destination.ts';
import { existingProfile, findPages, LIBRARY_OPTIONS } from './library.ts';
import { parseOptions } from './options.ts';
import { conclude, formatNamed, type Output, writeFiles } from './results.ts';
import { UsageError } from './usage-error.ts';

const OPTIONS = {
  ...LIBRARY_OPTIONS,
  output: { type: 'string', short: 'o' },
  format: { type: 'string', default: 'html' },
  'with-notes': { type: 'boolean' },
  strict: { type: 'boolean' },
} as const;

export async function exportPages(args: string[]): Promise<number> {
  const { values, positionals } = parseOptions(args, OPTIONS);
  const [profile, format] = [existingProfile(values.profile), formatNamed(values.format)];
  if (values.output === undefined || values.output === '-') throw new UsageError('Give -o a folder for the files.');
  const output: Output = { ...values, format, destination: destinationOf(values.output.replace(/\/?$/, '/'), 1) };
  const results = await withExtension({ profile }, async (call) => {
    const orders = (await findPages(call, positionals)).flatMap((page) => {
      const version = shownVersion(page, ['page']);
      return version
        ? { url: page.url, make: () => call('export', { version, format, withMarks: values['with-notes'] }) }
        : [];
    });
    return writeFiles(call, orders, output);
  });
  return conclude(results, output);
}
