import { ImportError } from '../../model/library/imported.ts';
import { nameIn } from '../folder.ts';
import type { Importer } from '../importer.ts';
import { addressFromName, addressOfItsOwn } from './unrecorded-address.ts';

const SIGNATURE = /^\s*%PDF-\d/;
/** Some programs pad a document after its last line. */
const END_WITHIN = 65_536;

/** A PDF is kept as it came. */
export const pdfImporter: Importer = {
  evidence: 'signature',
  recognises: (_, bytes) => SIGNATURE.test(new TextDecoder().decode(bytes)),
  async read(pdf, { path, modified }) {
    if (!(await pdf.slice(-END_WITHIN).text()).includes('%%EOF')) throw new ImportError('damaged');
    const file = {
      pdf: pdf.slice(0, pdf.size, 'application/pdf'),
      url: await addressOfItsOwn(pdf, addressFromName(path)),
    };
    const source = { file, savedAt: new Date(modified).toISOString(), isUndated: true };
    return {
      page: {
        source,
        mode: 'page',
        title: nameIn(path),
        isOurs: false,
        addressFrom: 'bytes',
        parts: [],
      },
    };
  },
};
