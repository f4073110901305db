/** `stillpage/node`. It runs the command in a process of its own, which keeps signals and output away from the caller. */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import path from 'node:path';
import { text } from 'node:stream/consumers';
import type { Result } from './result.ts';

export type SaveResult = Result;

/** The options of `stillpage save`. docs/cli.md says what each does. */
export interface SaveOptions {
  output?: string;
  format?: string;
  article?: boolean;
  originalImages?: boolean;
  smallImages?: boolean;
  rules?: string;
  noRender?: boolean;
  profile?: string;
  ifChanged?: boolean;
  withNotes?: boolean;
  cookies?: string;
  header?: string | string[];
  userAgent?: string;
  proxy?: string;
  viewport?: string;
  dark?: boolean;
  waitFor?: string;
  timeout?: number;
}

/** Saves a page. One that fails gives the status `failed`; bad options, or a browser that does not start, reject. */
export async function save(url: string, options: SaveOptions = {}): Promise<SaveResult> {
  const flags = Object.entries(options).flatMap(([name, value]) => flagsFor(name, value));
  const program = path.join(import.meta.dirname, 'stillpage.js');
  const child = spawn(process.execPath, [program, 'save', '--json', ...flags, '--', url], {
    stdio: ['ignore', 'pipe', 'pipe'],
  });
  const [stdout, stderr] = await Promise.all([text(child.stdout), text(child.stderr), once(child, 'close')]);
  const [result] = JSON.parse(stdout || '[]') as SaveResult[];
  if (!result) throw new Error(/^stillpage: (.*)/m.exec(stderr)?.[1] ?? 'The save was interrupted.');
  return result;
}

function flagsFor(name: string, value: SaveOptions[keyof SaveOptions]): string[] {
  const flag = `--${name.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`)}`;
  if (value === undefined || value === false) return [];
  return value === true ? [flag] : [value].flat().map((one) => `${flag}=${one}`);
}
