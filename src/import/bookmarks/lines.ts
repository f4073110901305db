import { type Importer, isPlainText, plainTextOf } from '../importer.ts';
import type { Entry } from './entry.ts';

const LINE = /^((?:[a-z][\w+.-]*:\/\/|about:)\S+)(?:(?:\s+\||\t)(.*))?$/i;

/** OneTab's export, with `address | title` on each line, or a list of addresses alone. */
export const linesImporter: Importer = {
  evidence: 'none',
  recognises: isPlainText,
  async read(file) {
    const lines = (await plainTextOf(file)).split(/[\r\n]+/).map((line) => line.trim());
    const entries = lines.filter(Boolean).map((line): Entry => {
      const [, address = '', title = ''] = LINE.exec(line) ?? [];
      return { address, title: address ? title : line };
    });
    const listed = entries.filter(({ address }) => address);
    return listed.length * 2 > entries.length ? { entries } : undefined;
  },
};
