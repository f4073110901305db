import { serveExports } from './serve-exports.ts';
import { serveLibrary } from './serve-library.ts';

serveExports();
serveLibrary();
