import type { JSX } from 'preact';
import { useEffect, useMemo } from 'preact/hooks';
import { holds } from '../../../src/store/search/matches.ts';
import { needlesOf, parseQuery } from '../../../src/store/search/query.ts';
import { fold } from '../../../src/store/search/fold.ts';

interface Props {
  file: Blob;
  /** A line for each page. */
  text: string;
  query: string;
  title: string;
}

/** Shows a PDF in the browser's own viewer, at the first page that has a match. */
export function PdfFrame({ file, text, query, title }: Props): JSX.Element {
  // The type is ours, so that bytes from a backup are never taken for a web page.
  const address = useMemo(() => URL.createObjectURL(new Blob([file], { type: 'application/pdf' })), [file]);
  useEffect(() => () => URL.revokeObjectURL(address), [address]);
  const place = useMemo(() => {
    const pages = fold(text).split('\n');
    const places = needlesOf(parseQuery(query)).map((needle) => pages.findIndex((page) => holds(page, [needle])));
    return places.find((found) => found >= 0) ?? 0;
  }, [text, query]);
  return <iframe title={title} src={`${address}#navpanes=0&page=${place + 1}`} />;
}
