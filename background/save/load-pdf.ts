import { SaveError } from '../../src/model/failure.ts';
import { type Pdf, PDF_TYPE } from '../../src/model/archive/pdf.ts';
import type { Link, SaveRequest } from '../../src/model/save.ts';
import { fetchLink, type Served } from '../network/fetch-page.ts';
import { frameFacts } from '../network/frame-facts.ts';
import { tabTransport } from '../network/tab-transport.ts';
import type { SaveContext } from './save-context.ts';

interface LoadedPdf {
  page: Pdf;
  url: string;
  httpStatus?: number;
}

/** A program that asked for a page expects the format that it named, and a series needs chapters that it can write. */
export function takesPdf({ purpose }: SaveRequest): boolean {
  return purpose !== 'command' && purpose !== 'chapter';
}

export function asPdf({ asset: { url, body }, httpStatus }: Served): LoadedPdf | undefined {
  return body.type === PDF_TYPE ? { page: { pdf: body, url }, url, httpStatus } : undefined;
}

/** No extension can read the browser's viewer, so a PDF that a tab shows is fetched again. */
export async function fetchPdf(
  link: Link,
  { order: { request, transport, plan }, deadline }: SaveContext,
  tabId?: number,
): Promise<LoadedPdf> {
  const via = tabId === undefined ? transport : tabTransport(transport, frameFacts(tabId));
  const fetching = { retries: tabId !== undefined, takesPdf: takesPdf(request), via };
  const pdf = asPdf(await fetchLink(link, plan.settings, deadline.due, fetching));
  if (!pdf) throw new SaveError(tabId === undefined ? 'wrong-type' : 'pdf');
  return pdf;
}
