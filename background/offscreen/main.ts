import { serveExports } from './serve-exports.ts';
import { serveExtraction } from './serve-extraction.ts';
import { serveLibrary } from './serve-library.ts';

serveExports();
serveExtraction();
serveLibrary();
