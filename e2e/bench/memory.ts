import fs from 'node:fs';
import type { Extension } from '../support/extension.ts';

const SAMPLE_MS = 20;

/**
 * The private memory, in MB, of the process that runs the worker and the offscreen document. Its whole resident size
 * would also count the browser's code, which every process shares.
 */
export async function watchMemory({ context }: Extension) {
  const { processInfo } = await (await context.browser().newBrowserCDPSession()).send('SystemInfo.getProcessInfo');
  const read = (id: number, file: string) => fs.readFileSync(`/proc/${id}/${file}`, 'utf8');
  const { id } = processInfo.find((one) => read(one.id, 'cmdline').includes('--extension-process'));
  const now = () => Math.round((Number(/RssAnon:\s*(\d+)/.exec(read(id, 'status'))[1]) * 1024) / 1e6);
  return {
    now,
    async peakDuring(work: () => Promise<unknown>) {
      let peak = now();
      const timer = setInterval(() => (peak = Math.max(peak, now())), SAMPLE_MS);
      await work().finally(() => clearInterval(timer));
      return peak;
    },
  };
}
