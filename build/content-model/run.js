// Node 20 cannot run TypeScript, so Vite runs the script.
import { runnerImport } from 'vite';

await runnerImport(`${import.meta.dirname}/fit.ts`);
