import { failureText } from '../../src/archive/problem-text.ts';
import type { Contents } from '../../src/extract/contents.ts';
import { wholeContents } from '../../src/extract/series/whole-contents.ts';
import { failureFrom } from '../../src/model/failure.ts';
import type { Link } from '../../src/model/save.ts';
import { type Series, workAsSaved } from '../../src/model/series/series.ts';
import type { FoundSeries, PageOrder } from '../../src/platform/command-line.ts';
import { seriesOf } from '../../src/store/series/series.ts';
import { loadMarkup } from '../command-line/load-markup.ts';
import { planFor } from '../rules/plan-for.ts';
import { callOffscreen, withOffscreen } from '../offscreen-document.ts';

/** The chapters that an address lists or leads to, where no tab of the user's shows it. */
export async function findSeries({ url, kind, output }: Pick<Series, 'url' | 'kind' | 'output'>): Promise<FoundSeries> {
  const served = await contentsAt({ url, render: 'never' });
  const isListed = served.chapters.length > 0 || served.onward?.isOfSeries;
  // A list that is not in the markup may be made by scripts.
  const opened = isListed ? served : await contentsAt({ url, render: 'always' }).catch(() => served);
  const known = (await seriesOf(opened.work, opened.chapters, output)).find((series) => series.kind === kind);
  const read = (address: string): Promise<Contents> =>
    contentsAt({ url: address, foundOn: opened.work.url, render: 'never' }).catch((error: unknown) =>
      Promise.reject(new Error(failureText(failureFrom(error)))),
    );
  const { work, chapters, stoppedAt, truncated } = await wholeContents(opened, { read, known });
  return { work: workAsSaved(work, known), chapters, stoppedAt, truncated };
}

function contentsAt(order: PageOrder & Link): Promise<Contents> {
  return withOffscreen(async () => {
    const { html, url } = await loadMarkup(order);
    return callOffscreen('readContents', { html, url, descriptor: (await planFor(url)).descriptor });
  });
}
