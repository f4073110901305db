import { execFile } from 'node:child_process';
import fs from 'node:fs';
import { promisify } from 'node:util';
import { unzipSync } from 'fflate';

/** A ZIP's files by their paths, in the order stored. */
export function readZip(file: string) {
  const entries = Object.entries(unzipSync(fs.readFileSync(file)));
  return Object.fromEntries(entries.map(([name, bytes]) => [name, Buffer.from(bytes)]));
}

/** An EPUB's package file, the titles in its contents, and its chapters in reading order. */
export function readBook(file: string) {
  const files = readZip(file);
  const text = (name: string) => String(files[`EPUB/${name}`]);
  const details = text('package.opf');
  const unescape = (title: string) => title.replaceAll('&lt;', '<').replaceAll('&gt;', '>').replaceAll('&amp;', '&');
  return {
    files,
    details,
    cover: `EPUB/${/href="([^"]+)"[^>]*cover-image/.exec(details)[1]}`,
    contents: Array.from(text('contents.xhtml').matchAll(/<a [^>]*>([^<]*)/g), ([, title]) => unescape(title)),
    chapters: Array.from(details.matchAll(/idref="(chapter-\d+)/g), ([, name]) => text(`${name}.xhtml`)),
  };
}

/** The errors and warnings of EPUBCheck. Debian installs it as a JAR, which few systems run directly. */
export async function epubErrors(file: string) {
  const jar = process.env.EPUBCHECK_JAR ?? '/usr/share/java/epubcheck.jar';
  if (!fs.existsSync(jar))
    throw new Error('No EPUBCheck found. Install it (Debian: apt install epubcheck) or set EPUBCHECK_JAR.');
  const report = await promisify(execFile)('java', [
    '-XX:TieredStopAtLevel=1',
    '-jar',
    jar,
    '--failonwarnings',
    file,
  ]).then(
    () => '',
    (failure) => failure.message,
  );
  return report.split('\n').filter(Boolean);
}
