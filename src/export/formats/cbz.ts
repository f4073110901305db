import type { Archive, Written } from '../../model/archive/archive.ts';
import { SaveError } from '../../model/failure.ts';
import type { Problem } from '../../model/archive/problem.ts';
import { flatPage } from '../flat-page.ts';
import { languageTag } from '../language.ts';
import { markup, textElement } from '../markup.ts';
import { missingLines, undecodable } from '../missing.ts';
import { padded } from '../numbering.ts';
import { pictureIn } from '../pictures.ts';
import { zipContainer } from '../zip-container.ts';

const COMIC_FORMATS = ['jpg', 'png', 'gif', 'webp', 'avif'];

export async function write(archive: Archive): Promise<Written> {
  const { page, pictures: assets } = await flatPage(archive);
  const pictures = [];
  const problems: Problem[] = [];
  for (const src of Array.from(page.querySelectorAll('img'), (image) => image.getAttribute('src'))) {
    const asset = assets.get(src ?? '');
    const picture = asset && (await pictureIn(COMIC_FORMATS, asset.body));
    if (picture) pictures.push(picture);
    else problems.push(undecodable(asset));
  }
  if (pictures.length === 0) throw new SaveError('no-images');
  const pages = pictures.map(({ body, extension }, index, { length }) => ({
    path: `${padded(index, length)}.${extension}`,
    body,
  }));
  const info = {
    path: 'ComicInfo.xml',
    body: comicInfo({ ...archive, problems: [...archive.problems, ...problems] }, pages.length),
  };
  return {
    file: await zipContainer([...pages, info], 'application/vnd.comicbook+zip', archive.meta.savedAt),
    problems,
  };
}

/** The schema is a sequence, so the order of the elements matters. */
function comicInfo({ meta, problems }: Archive, pageCount: number): string {
  const [, year, month, day] = (/^(\d{4})-(\d\d)-(\d\d)/.exec(meta.published ?? '') ?? []).map(Number);
  const notes = [
    `Saved with Stillpage on ${meta.savedAt}`,
    ...missingLines(problems).map((line) => `Missing: ${line}`),
  ];
  const fields = {
    Title: meta.title,
    Series: meta.series,
    Number: meta.chapter,
    Notes: notes.join('\n'),
    Year: year,
    Month: month,
    Day: day,
    Writer: meta.author,
    Web: meta.url,
    PageCount: pageCount,
    LanguageISO: languageTag(meta.language),
  };
  const elements = Object.entries(fields).map(([name, value]) => textElement(name, value));
  return markup`<?xml version="1.0" encoding="UTF-8"?>\n<ComicInfo>\n${elements}</ComicInfo>\n`.source;
}
