import fs from 'node:fs';
import path from 'node:path';
import type { Plugin } from 'vite';

const PACKAGE_FOLDER = /^.*\/node_modules\/(@[^/]+\/)?[^/]+/;
const LICENCE_FILE = /^(licen[cs]e|copying|notice)/i;
/** What we bundle of these packages is a bundle already, with these others inside. */
const INSIDE: Record<string, string[]> = { defuddle: ['turndown', 'temml', 'mathml-to-latex', '@xmldom/xmldom'] };
/** A file here, named after a package, is the notice of a work that the package holds and does not credit. */
const HELD_WORKS = 'build/licences';
const FITTED_ON = `The model that finds a page's main content was fitted on WCXB, by Murrough Foley (CC BY 4.0).
Source: https://github.com/Murrough-Foley/web-content-extraction-benchmark
`;

/**
 * `notices` writes our licence and those of the packages whose code is in the bundle. A worker is bundled apart, so
 * it needs `collect` to be counted.
 */
export function licences(): { collect: Plugin; notices: Plugin } {
  const folders = new Set<string>();
  const collect: Plugin = {
    name: 'stillpage:collect-licences',
    renderChunk(_, { moduleIds }) {
      for (const folder of moduleIds.flatMap((id) => PACKAGE_FOLDER.exec(id)?.[0] ?? [])) folders.add(folder);
    },
  };
  const notices: Plugin = {
    ...collect,
    name: 'stillpage:notices',
    generateBundle() {
      const inner = [...folders].flatMap((folder) => INSIDE[path.basename(folder)] ?? []);
      const all = [...folders, ...inner.map((name) => `node_modules/${name}`)].map(noticeOf).sort();
      const source = ['Stillpage includes the following software.\n', ...all, FITTED_ON].join(`\n${'-'.repeat(80)}\n`);
      this.emitFile({ type: 'asset', fileName: 'THIRD-PARTY-NOTICES.txt', source });
      this.emitFile({ type: 'asset', fileName: 'LICENSE.txt', source: fs.readFileSync('LICENSE') });
    },
  };
  return { collect, notices };
}

function noticeOf(folder: string): string {
  const read = (file: string): string => fs.readFileSync(path.join(folder, file), 'utf8').trim();
  const { name, version, license } = JSON.parse(read('package.json')) as Record<string, string>;
  const texts = fs
    .readdirSync(folder)
    .filter((file) => LICENCE_FILE.test(file))
    .map(read);
  const heldWork = `${HELD_WORKS}/${name}.txt`;
  if (fs.existsSync(heldWork)) texts.push(fs.readFileSync(heldWork, 'utf8').trim());
  const heading = `${name} ${version} (${license})\nSource: https://www.npmjs.com/package/${name}/v/${version}`;
  return `${[heading, ...texts].join('\n\n')}\n`;
}
