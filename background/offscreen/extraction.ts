import { extractField, extractHits, extractImages, extractLinks } from '../../src/extract/index.ts';
import type { OffscreenHandlers } from '../../src/platform/offscreen-channel.ts';

const LISTS = { images: extractImages, links: extractLinks, hits: extractHits };

export const extraction = {
  async extract({ html, url, question }) {
    const page = await parsed(html);
    if (question.find === 'field') return extractField(page, url, question.selector);
    return LISTS[question.find](page, url, { ...question, limit: Infinity });
  },
  async readContents({ html, url, descriptor }) {
    const { readContents } = await import('../../src/extract/contents.ts');
    return readContents(await parsed(html), url, descriptor);
  },
} satisfies OffscreenHandlers;

async function parsed(html: Blob): Promise<Document> {
  return new DOMParser().parseFromString(await html.text(), 'text/html');
}
