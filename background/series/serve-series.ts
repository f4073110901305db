import { dataUrlOf } from '../../src/archive/data-url.ts';
import { downloadCover } from '../../src/export/download-cover.ts';
import { seriesChannel } from '../../src/platform/series-channel.ts';
import { fetchPage } from '../network/fetch-page.ts';
import { pageDownloader } from '../network/page-downloader.ts';
import { webTransport } from '../network/web-transport.ts';
import { advance } from '../queue/runner.ts';
import { planFor } from '../rules/plan-for.ts';
import { startSeries } from './start-series.ts';

/** The popup of a private window offers none of this. */
export function serveSeries(): void {
  seriesChannel.serve({
    save: (order) => startSeries(order).then(advance),
    descriptorFor: async (url) => (await planFor(url)).descriptor,
    async coverOf(work) {
      const cover = await downloadCover(work, pageDownloader(work.url, webTransport));
      return cover && dataUrlOf(cover);
    },
    async fetchPage(link) {
      const { settings } = await planFor(link.url);
      return (await fetchPage(link, settings, AbortSignal.timeout(settings.deadlineSeconds * 1000))).markup;
    },
  });
}
