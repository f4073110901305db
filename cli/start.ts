// `npm start`: a browser with the extension in it, or with an address, a saved page.
import path from 'node:path';
import { COMMANDS, run } from './run.ts';

const args = process.argv.slice(2);
const profile = path.resolve('.profile');
// npm has moved to the package's folder, but paths mean what they meant where they were typed.
process.chdir(process.env.INIT_CWD ?? '.');

if (args[0] === undefined) await run(['open', '--profile', profile]);
else await run(COMMANDS.has(args[0]) ? args : ['save', ...args]);
