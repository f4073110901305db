// Node 20 cannot run TypeScript, so Vite runs the benchmark named by the first argument.
import { runnerImport } from 'vite';

const [name] = process.argv.splice(2, 1);
await runnerImport(`${import.meta.dirname}/${name}.ts`);
