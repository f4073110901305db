import { traitsOf } from '../src/model/archive/format-traits.ts';
import type { TypedAddress } from '../src/model/save.ts';
import type { CopyOrder } from '../src/platform/command-line.ts';
import { withExtension } from './browser.ts';
import { awaitDeliveries } from './deliveries.ts';
import { destinationOf, formatOfName } from './destination.ts';
import { addressOf, readList, readRules } from './inputs.ts';
import { numberIn, parseOptions } from './options.ts';
import { conclude, formatNamed, type Output, writeFiles } from './results.ts';
import { withHeaders } from './request-headers.ts';
import { UsageError } from './usage-error.ts';
import { browserSetupOf, headersOf, PAGE_OPTIONS, pageOrderOf } from './visit.ts';

const OPTIONS = {
  ...PAGE_OPTIONS,
  output: { type: 'string', short: 'o', default: '.' },
  list: { type: 'string' },
  article: { type: 'boolean' },
  format: { type: 'string' },
  'original-images': { type: 'boolean' },
  'small-images': { type: 'boolean' },
  rules: { type: 'string' },
  'with-notes': { type: 'boolean' },
  strict: { type: 'boolean' },
  'if-changed': { type: 'boolean' },
  jobs: { type: 'string', default: '1' },
} as const;
const JOBS = { least: 1, most: 32 };

export async function save(args: string[]): Promise<number> {
  const { values, positionals } = parseOptions(args, OPTIONS);
  const listed = values.list === undefined ? [] : await readList(values.list);
  const addresses = withoutRepeats([...positionals.map(addressOf), ...listed]);
  if (addresses.length === 0) throw new UsageError('Give the address of a page, or --list FILE.');
  if (values.json && values.output === '-') throw new UsageError('--json and -o - both want stdout.');
  if (values['original-images'] && values['small-images'])
    throw new UsageError('Give one of --original-images and --small-images.');
  if (values['if-changed'] && values.profile === undefined)
    throw new UsageError('--if-changed needs --profile DIR, where the last version is kept.');
  if (values['with-notes'] && values.profile === undefined)
    throw new UsageError('--with-notes needs --profile DIR, where the notes are kept.');
  const named = values.format === undefined ? undefined : formatNamed(values.format);
  const rules = values.rules === undefined ? [] : await readRules(values.rules);
  const jobs = Math.min(Math.trunc(numberIn('--jobs', values.jobs, JOBS)), addresses.length);
  const [setup, pageOrder, headers] = [await browserSetupOf(values), pageOrderOf(values), headersOf(values.header)];
  const destination = destinationOf(values.output, addresses.length);
  const format = named ?? (destination.kind === 'file' ? formatOfName(destination.path) : undefined) ?? 'html';
  const order: Omit<CopyOrder, 'url'> = {
    ...pageOrder,
    mode: values.article ? 'article' : (traitsOf(format).wholePageMode ?? 'page'),
    format,
    keepOriginalImages: values['small-images'] ? false : values['original-images'],
    withMarks: values['with-notes'],
    inOwnWindow: jobs > 1,
    rules,
    lasting: values.profile !== undefined,
    ifChanged: values['if-changed'],
  };
  const output: Output = { ...values, destination, format };
  const results = await withExtension(setup, async (call) => {
    const orders = addresses.map((address) => ({
      url: address.url,
      make: () => withHeaders(call, { address, headers }, (url) => call('save', { ...order, url })),
    }));
    const written = await writeFiles(call, orders, output, jobs);
    await awaitDeliveries(call);
    return written;
  });
  return conclude(results, output);
}

function withoutRepeats(addresses: TypedAddress[]): TypedAddress[] {
  const byUrl = new Map<string, TypedAddress>();
  for (const address of addresses)
    if (!address.isSchemeGuessed || !byUrl.has(address.url)) byUrl.set(address.url, address);
  return [...byUrl.values()];
}
