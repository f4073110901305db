import { decompressBlock } from 'lz4js';
import { ImportError } from '../../model/library/imported.ts';
import { LIMITS } from '../../model/limits.ts';
import { MEGABYTE } from '../../model/rules/settings.ts';
import type { Importer } from '../importer.ts';
import { jsonImporter } from './json.ts';

const SIGNATURE = 'mozLz40\0';
const HEADER_BYTES = SIGNATURE.length + 4;

/** Firefox's `.jsonlz4`: after the signature comes the JSON's size, and then one LZ4 block. */
export const mozillaLz4Importer: Importer = {
  evidence: 'signature',
  recognises: (_, bytes) => String.fromCharCode(...bytes.subarray(0, SIGNATURE.length)) === SIGNATURE,
  async read(file, location) {
    const packed = await file.bytes();
    if (packed.length < HEADER_BYTES) throw new ImportError('damaged');
    const size = new DataView(packed.buffer).getUint32(SIGNATURE.length, true);
    if (size > LIMITS.importedFile * MEGABYTE) throw new ImportError('too-large');
    const json = new Uint8Array(size);
    const written = decompressBlock(packed, json, HEADER_BYTES, packed.length - HEADER_BYTES, 0);
    if (written !== size) throw new ImportError('damaged');
    return jsonImporter.read(new Blob([json]), location);
  },
};
