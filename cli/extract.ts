import { failureText } from '../src/archive/problem-text.ts';
import type { Extracted, FieldResult, Hit } from '../src/extract/index.ts';
import type { Question } from '../src/platform/command-line.ts';
import { withExtension } from './browser.ts';
import { addressOf } from './inputs.ts';
import { parseOptions } from './options.ts';
import { printJson, printRemark, printRow } from './print.ts';
import { withHeaders } from './request-headers.ts';
import { UsageError } from './usage-error.ts';
import { browserSetupOf, headersOf, PAGE_OPTIONS, pageOrderOf } from './visit.ts';

const OPTIONS = {
  ...PAGE_OPTIONS,
  images: { type: 'boolean' },
  links: { type: 'boolean' },
  hits: { type: 'boolean' },
  field: { type: 'string' },
  contains: { type: 'string' },
  prefer: { type: 'string' },
} as const;

type Values = ReturnType<typeof parseOptions<typeof OPTIONS>>['values'];

export async function extract(args: string[]): Promise<number> {
  const { values, positionals } = parseOptions(args, OPTIONS);
  const [address, ...others] = positionals.map(addressOf);
  if (!address || others.length > 0) throw new UsageError('Give the address of one page.');
  const order = { ...pageOrderOf(values), ...questionIn(values) };
  const headers = headersOf(values.header);
  const answer = await withExtension(await browserSetupOf(values), (call) =>
    withHeaders(call, { address, headers }, (url) => call('extract', { ...order, url })),
  );
  if ('code' in answer) throw new Error(`${address.url}: ${failureText(answer)}`);
  if (values.json) printJson(answer);
  const rows = 'items' in answer ? rowsOfList(answer) : [[valueOfField(answer, values.field)]];
  if (!values.json) for (const row of rows) printRow(...row);
  return 0;
}

function questionIn(values: Values): Question {
  const { contains, prefer, field: selector = '' } = values;
  const [find, ...others] = (['images', 'links', 'hits', 'field'] as const).filter((name) => values[name]);
  if (!find || others.length > 0) throw new UsageError('Give one of --images, --links, --hits and --field SELECTOR.');
  if (prefer && find !== 'images') throw new UsageError('--prefer goes with --images.');
  if (contains && find === 'field') throw new UsageError('--contains goes with --images, --links or --hits.');
  return find === 'field' ? { find, selector } : { find, contains, prefer };
}

function rowsOfList({ items, seen, tooLong }: Extracted<string | Hit>): string[][] {
  if (tooLong > 0) printRemark(`Skipped for being too long: ${tooLong}`);
  if (items.length === 0) printRemark(seen === 0 ? 'The page has none.' : `The page has ${seen}, and none matched.`);
  return items.map((item) => (typeof item === 'string' ? [item] : [item.title, item.url]));
}

function valueOfField(result: FieldResult, selector = ''): string {
  if (result.status === 'found') return result.value;
  if (result.status === 'invalid-selector')
    throw new UsageError(
      `"${selector}" is not a valid selector. One starts with meta:, class:, label:, literal: or css:.`,
    );
  throw new Error(
    result.status === 'too-long' ? `The value of ${selector} is too long.` : `Nothing matched ${selector}.`,
  );
}
