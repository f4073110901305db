/** Has the second release write a file with problems, highlights and notes. The argument is its dist/chrome. */
import fs from 'node:fs';
import path from 'node:path';
import { zipSync } from 'fflate';
import { launchExtension } from '../support/extension.ts';
import { actOn, importInto, press } from '../support/library.ts';
import { downloaded } from '../support/marks.ts';
import { answer, LIBRARY, paste, QUEUE } from '../support/queue.ts';
import { startServer } from '../support/server.ts';

const STORY = 'http://gazette.test/bridge';
const MARKS = JSON.stringify([
  {
    url: STORY,
    title: 'Bridge',
    notes: 'Ask the clerk.\n\nThen the mayor.',
    highlights: [
      { text: 'will close in May', note: 'Which day?\nAsk <them>.' },
      { text: 'A ferry takes its place' },
      { text: 'The toll stays as it is', note: 'Not any more' },
    ],
  },
]);

const server = await startServer();
server.serve({
  [STORY]: `<!doctype html><title>Bridge</title><h1>Bridge</h1><p>The old bridge will <b>close</b> in May.
    <p>A ferry takes its place.<img src=/gone.png alt=Plan><img src=/refused.png alt=Ferry>`,
  'http://gazette.test/refused.png': answer(403),
});
const extension = await launchExtension(server, undefined, path.resolve(process.argv[2]));
try {
  const queue = await extension.open(QUEUE);
  const file = await downloaded(extension, () => paste(queue, [STORY]));
  const library = await extension.open(LIBRARY);
  await importInto(library, { 'marks.json': MARKS });
  await library.getByText('Nothing was added.').waitFor();
  await actOn(library, 'Bridge', 'Download as…');
  const marked = await downloaded(extension, () => press(library.getByRole('dialog'), 'Download'));
  const files = { 'plain.html': fs.readFileSync(file), 'marked.html': fs.readFileSync(marked) };
  fs.writeFileSync(path.join(import.meta.dirname, 'files-2.zip'), zipSync(files, { level: 9 }));
} finally {
  await extension.context.close();
  server.close();
  fs.rmSync(extension.profile, { recursive: true, force: true, maxRetries: 3 });
}
