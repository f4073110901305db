import path from 'node:path';
import { normalizePath, type Plugin } from 'vite';

const SCRIPT = '/content/public-suffixes.js';
const STAND_IN = normalizePath(path.resolve('build/global-tldts.js'));

/**
 * An injected script can import nothing, so each would hold its own 280 kB of public suffixes. One script puts them in
 * a global instead: modules import it, and it is injected before a script that needs it. crxjs builds those with our
 * aliases and without our plugins, so only modules get the import.
 */
export function publicSuffixes(): Plugin {
  return {
    name: 'stillpage:public-suffixes',
    config: () => ({
      resolve: { alias: [{ find: /^tldts$/, replacement: STAND_IN }] },
      build: { rolldownOptions: { external: [SCRIPT] } },
    }),
    transform: (code, id) =>
      id === STAND_IN ? { code: `import '${SCRIPT}';${code}`, moduleSideEffects: false } : null,
  };
}
