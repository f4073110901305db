import type { TextItem } from 'pdfjs-dist/types/src/display/api.d.ts';
import { collapseSpace, joinedAcrossLines } from '../../extract/text.ts';
import { withPdf } from './with-pdf.ts';

const LONGEST_TITLE = 200;
/** What programs put in a document's properties where its author gave no title. */
const NO_TITLE = /^(untitled|microsoft \w+ - )|\.(docx?|dvi|indd|odt|pdf|tex)$/i;

export interface PdfContent {
  title?: string;
  author?: string;
  /** The text of each page, on one line. */
  pages: string[];
}

/** As much as can be read before the signal aborts. A PDF that is locked or damaged has no text. */
export async function readPdf(file: Blob, signal: AbortSignal): Promise<PdfContent> {
  const found: PdfContent = { pages: [] };
  await withPdf(file, signal, async (pdf) => {
    const { Title = '', Author = '' } = (await pdf.getMetadata()).info as { Title?: string; Author?: string };
    found.title = NO_TITLE.test(Title) ? undefined : collapseSpace(Title);
    found.author = collapseSpace(Author) || undefined;
    for (let number = 1; number <= pdf.numPages && !signal.aborted; number++) {
      const { items } = await (await pdf.getPage(number)).getTextContent();
      const pieces = items.filter((item) => 'str' in item);
      if (number === 1) found.title ||= headlineIn(pieces);
      found.pages.push(textOf(pieces));
    }
  }).catch(() => undefined);
  return found;
}

function textOf(pieces: TextItem[]): string {
  const lines = pieces.map(({ str, hasEOL }) => (hasEOL ? `${str}\n` : str)).join('');
  return collapseSpace(joinedAcrossLines(lines.replace(/(?<=\p{Ll})-\n(?=\p{Ll})/gu, '')));
}

/** The text in the largest type, if that is short. A stamp in the margin is turned on its side. */
function headlineIn(pieces: TextItem[]): string | undefined {
  const upright = pieces.filter(({ str, transform }) => str.trim() && transform[1] === 0);
  const largest = upright.reduce((most, { height }) => Math.max(most, height), 0);
  const headline = collapseSpace(upright.flatMap(({ str, height }) => (height === largest ? str : [])).join(' '));
  return headline.length > 1 && headline.length <= LONGEST_TITLE ? headline : undefined;
}
