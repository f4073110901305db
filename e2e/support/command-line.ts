import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { buffer, text } from 'node:stream/consumers';
import { findChromium } from '../../cli/find-chromium.ts';
import { TRUST_FLAG } from './certificate.ts';
import { test as base } from './fixtures.ts';
import { resolverFlag, type Server } from './server.ts';

export const ROOT = path.resolve(import.meta.dirname, '../..');

/** An empty folder to run programs in, with a browser that takes every host name for the test server. */
function makeShell(server: Server) {
  const home = fs.mkdtempSync(path.join(os.tmpdir(), 'stillpage-shell-'));
  const [folder, temporary, browser, launches] = ['work', 'tmp', 'chromium', 'launches'].map((name) =>
    path.join(home, name),
  );
  fs.mkdirSync(folder);
  fs.mkdirSync(temporary);
  fs.writeFileSync(launches, '');
  const flags = `'${resolverFlag(server)}' --disable-quic '${TRUST_FLAG}'`;
  const script = [
    '#!/bin/sh',
    `echo $$ >> '${launches}'`,
    // A proxy's name is mapped to the test server like any other.
    'case "$*" in *--proxy-server*) ;; *) direct=--no-proxy-server ;; esac',
    `exec '${findChromium()}' ${flags} $direct "$@"`,
  ];
  fs.writeFileSync(browser, script.join('\n'), { mode: 0o755 });

  function start(program: string, args: string[], { input = '', env = {}, cwd = folder } = {}) {
    // Without what npm tells the scripts that it runs, as in a user's terminal.
    const inherited = Object.entries(process.env).filter(
      ([name]) => !/^(npm_(?!config_(registry|cache))|INIT_CWD|FORCE_COLOR)/.test(name),
    );
    const child = spawn(program, args, {
      cwd,
      env: { ...Object.fromEntries(inherited), CHROMIUM: browser, TMPDIR: temporary, ...env },
    });
    child.stdin.end(input);
    const ended = Promise.all([buffer(child.stdout), text(child.stderr), once(child, 'close')]).then(
      ([bytes, stderr, [status]]) => ({ status, stdout: bytes.toString(), stderr, bytes }),
    );
    return Object.assign(ended, { child });
  }

  return {
    home,
    folder,
    temporary,
    start,
    /** Runs the built command. The arguments are split at spaces, unless they are a list already. */
    stillpage: (args: string | string[], options = {}) =>
      start(
        process.execPath,
        [`${ROOT}/dist/cli/stillpage.js`, ...(Array.isArray(args) ? args : args.split(' '))],
        options,
      ),
    /** The process id of each browser that was started. */
    browsers: () => fs.readFileSync(launches, 'utf8').split('\n').filter(Boolean).map(Number),
    files: (inner = '.') => fs.readdirSync(path.join(folder, inner)).sort(),
    read: (file: string) => fs.readFileSync(path.resolve(folder, file), 'utf8'),
    write: (file: string, content: string | Buffer) => fs.writeFileSync(path.join(folder, file), content),
  };
}

export type Shell = ReturnType<typeof makeShell>;

export const test = base.extend<{ shell: Shell }>({
  async shell({ server }, use) {
    const shell = makeShell(server);
    await use(shell);
    fs.rmSync(shell.home, { recursive: true, force: true, maxRetries: 3 });
  },
});
