/** What the downloader's tests run in the worker. */
export { pageDownloader } from '../../background/network/page-downloader.ts';
export { webTransport } from '../../background/network/web-transport.ts';
export { guardedDownloader } from '../../src/fetch/guarded-downloader.ts';
