import { stripVTControlCharacters } from 'node:util';
import { version } from '../package.json' with { type: 'json' };
import { interrupted } from './browser.ts';
import { exportPages } from './export.ts';
import { extract } from './extract.ts';
import { HELP } from './help.ts';
import { importFiles } from './import.ts';
import { library } from './library.ts';
import { open } from './open.ts';
import { printOwnText, printRemark } from './print.ts';
import { save } from './save.ts';
import { series } from './series.ts';
import { UsageError } from './usage-error.ts';

export const COMMANDS = new Map(
  Object.entries({ save, series, extract, library, import: importFiles, export: exportPages, open }),
);

/** Carries out a command line, and sets the exit status. */
export async function run(args: string[]): Promise<void> {
  // Whoever reads stdout may stop early, as `head` does.
  process.stdout.on('error', (error: NodeJS.ErrnoException) =>
    process.exit(error.code === 'EPIPE' ? 141 : report(error)),
  );
  const status = await dispatch(args).catch((error: Error) => (interrupted.aborted ? 1 : report(error)));
  if (!interrupted.aborted) process.exitCode = status;
}

async function dispatch(args: string[]): Promise<number> {
  const [name = '', ...rest] = args;
  const wantsHelp = name === 'help' || args.includes('--help') || args.includes('-h');
  if (wantsHelp || args.includes('--version')) {
    printOwnText(wantsHelp ? HELP : version);
    return 0;
  }
  const command = COMMANDS.get(name);
  if (!command)
    throw new UsageError(
      `Start with save, series, extract, library, import, export or open${name && `, not "${name}"`}.`,
    );
  return command(rest);
}

function report(error: Error): number {
  // The browser's own errors have several lines, and colours.
  for (const line of `stillpage: ${stripVTControlCharacters(error.message)}`.split('\n')) printRemark(line);
  if (!(error instanceof UsageError)) return 1;
  printRemark('Run "stillpage --help" for the options.');
  return 2;
}
