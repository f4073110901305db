/** Fits the model that finds a page's main content, writes it, and prints how it does on sites that it has not seen. */
import fs from 'node:fs';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { SENTENCE } from '../../src/extract/article/prose.ts';
import { chooseBlocks } from '../../src/extract/article/scoring/choose-blocks.ts';
import { lacksMuch } from '../../src/extract/article/scoring/lacks-much.ts';
import { groupedBy } from '../../src/extract/article/scoring/text-blocks.ts';
import { cachedOutline, cacheOutlines } from './cache-outlines.ts';
import { fitModel, type Sample, sampleOf } from './fit-model.ts';
import { labelledPagesIn } from './labelled-pages.ts';
import { meanScore, type Score, wordScore } from './word-score.ts';

const USAGE = 'Usage: npm run fit -- WCXB_DEV_DIR --cache DIR';
const MODEL_FILE = path.join(import.meta.dirname, '../../src/extract/article/scoring/model.json');

interface Result extends Score {
  type: string;
  isAmber: boolean;
}

/** A copy is its title and the chosen blocks, unless those are too little to be saved. */
function resultOf(sample: Sample): Result {
  const { page, outline, textBlocks } = sample;
  const chosen = chooseBlocks(sample);
  const lines = textBlocks.filter(({ index, text }) => chosen.has(index) && text !== outline.title);
  const copy =
    lines.reduce((sum, { length }) => sum + length, 0) >= SENTENCE
      ? [outline.title, ...lines.map(({ text }) => text)].join('\n')
      : '';
  return { ...wordScore(copy, page.wanted), type: page.type, isAmber: lacksMuch(sample, chosen) };
}

function printResults(results: Result[]): void {
  const groups = [...groupedBy(results, ({ type }) => type), ['all', results] as const];
  console.table(
    groups.map(([type, some]) => ({
      type,
      pages: some.length,
      ...meanScore(some),
      amber: some.filter(({ isAmber }) => isAmber).length,
    })),
  );
}

const { values, positionals } = parseArgs({ allowPositionals: true, options: { cache: { type: 'string' } } });
const [[split], { cache }] = [positionals, values];
if (split && cache) {
  const pages = labelledPagesIn(split);
  await cacheOutlines(pages, cache);
  const samples = pages.map((page) => sampleOf(page, cachedOutline(page, cache)));
  fs.writeFileSync(MODEL_FILE, `${JSON.stringify(fitModel(samples))}\n`);
  printResults(samples.map(resultOf));
} else {
  console.error(USAGE);
  process.exitCode = 2;
}
