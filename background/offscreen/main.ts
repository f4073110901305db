import { serveEngine } from './serve-engine.ts';
import { serveExtraction } from './serve-extraction.ts';
import { serveLibrary } from './serve-library.ts';
import { serveSharedFiles } from './serve-shared-files.ts';
import { serveWriters } from './serve-writers.ts';

serveEngine();
serveWriters();
serveExtraction();
serveLibrary();
serveSharedFiles();
