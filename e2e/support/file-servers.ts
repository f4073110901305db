/** Real WebDAV and S3 servers, each behind a host name of the test server, which is their HTTPS proxy. */
import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import http from 'node:http';
import net from 'node:net';
import os from 'node:os';
import path from 'node:path';
import { buffer } from 'node:stream/consumers';
import { AwsClient } from 'aws4fetch';
import { expect } from 'playwright/test';
import { alongPath } from '../../cli/find-chromium.ts';
import { apacheArguments } from './apache.ts';
import { test as base } from './command-line.ts';
import type { Handler, Server } from './server.ts';

export const SECRET = 'planted-7Qx9+secret/4711';

/** Where an upload is held up: halfway through its bytes, or when it is stored and the answer is on its way. */
type Moment = 'halfway' | 'stored';

async function freePort() {
  const listener = net.createServer().listen(0, '127.0.0.1');
  await once(listener, 'listening');
  const { port } = listener.address() as net.AddressInfo;
  await once(listener.close(), 'close');
  return port;
}

/** Skips the test, and says so, where the program is not installed. */
function programOrSkip(name: string, source: string) {
  const program = alongPath(name).find(fs.existsSync);
  const reason = `${name} is not on the PATH. ${source}`;
  if (!program) console.warn(`Skipped "${base.info().title}": ${reason}`);
  base.skip(!program, reason);
  return program;
}

/** Tells the request that an upload is held at. */
type Moments = Record<Moment, (request: http.IncomingMessage) => boolean>;

const isPut = ({ method }: http.IncomingMessage) => method === 'PUT';
const isPutInPlace = (request: http.IncomingMessage) => isPut(request) && !request.url.endsWith('.tmp');

async function runServer(server: Server, hosts: string[], moments: Moments, launch: (address: string) => ChildProcess) {
  let child: ChildProcess;
  let port: number;
  let hold: { moment: Moment; reached: () => void };

  const forward: Handler = async (request, response) => {
    const { method, url, headers } = request;
    const held = hold && moments[hold.moment](request) && hold;
    if (held) hold = undefined;
    const onward = http.request({ host: '127.0.0.1', port, method, path: url, headers, agent: false }, (answer) =>
      held ? held.reached() : answer.pipe(response.writeHead(answer.statusCode, answer.headers)),
    );
    onward.on('error', () => request.socket.destroy());
    response.once('close', () => onward.destroy());
    const body = await buffer(request).catch(() => undefined);
    if (body && held && held.moment === 'halfway') onward.write(body.subarray(0, body.length / 2), held.reached);
    else if (body) onward.end(body);
  };
  for (const host of hosts) server.serveHost(host, forward);

  const running = {
    forward,
    get origin() {
      return `http://127.0.0.1:${port}`;
    },
    async start() {
      port = await freePort();
      child = launch(`127.0.0.1:${port}`);
      const isReady = async () => (await fetch(`${running.origin}/minio/health/cluster`)).status < 500;
      await expect.poll(() => isReady().catch(() => false), { timeout: 60_000, intervals: [50] }).toBe(true);
    },
    async stop() {
      if (child.kill('SIGKILL')) await once(child, 'exit');
    },
    /** Resolves when the next upload has got that far. It gets no further. */
    holdUpload: (moment: Moment) => new Promise<void>((reached) => (hold = { moment, reached })),
  };
  await running.start();
  return running;
}

/** The text of every file below a folder, by its path. */
export function filesBelow(folder: string): Record<string, string> {
  const names = fs.readdirSync(folder, { recursive: true, encoding: 'utf8' }).sort();
  const files = names.filter((name) => fs.statSync(path.join(folder, name), { throwIfNoEntry: false })?.isFile());
  return Object.fromEntries(files.map((name) => [name, fs.readFileSync(path.join(folder, name), 'utf8')]));
}

function startRclone(server: Server, home: string) {
  const rclone = programOrSkip('rclone', 'Debian and most systems have a package of that name.');
  const flags = ['--user', 'ann', '--pass', SECRET, '--dir-cache-time', '0s', '--config', ''];
  return startWebdav(server, home, { halfway: isPut, stored: ({ method }) => method === 'MOVE' }, (address) =>
    spawn(rclone, ['serve', 'webdav', home, '--addr', address, ...flags], { stdio: 'ignore' }),
  );
}

function startApache(server: Server, home: string) {
  const apache = programOrSkip('apache2', 'It is in the Debian package apache2-bin.');
  return startWebdav(server, home, { halfway: isPutInPlace, stored: isPutInPlace }, (address) =>
    spawn(apache, apacheArguments(home, address, 'ann', SECRET), { stdio: 'ignore' }),
  );
}

/** For a server that runs as another user. */
function makeOpenFolder(folder: string) {
  fs.mkdirSync(folder, { recursive: true });
  fs.chmodSync(folder, 0o777);
}

async function startWebdav(server: Server, home: string, moments: Moments, launch: (address: string) => ChildProcess) {
  const pages = path.join(home, 'pages');
  [home, pages].forEach(makeOpenFolder);
  const running = await runServer(server, ['dav.test'], moments, launch);
  return Object.assign(running, {
    kind: 'WebDAV',
    fields: { Address: 'https://dav.test/pages', 'User name': 'ann', Password: SECRET },
    files: async () => filesBelow(pages),
    async put(name: string, text: string) {
      makeOpenFolder(path.dirname(path.join(pages, name)));
      fs.writeFileSync(path.join(pages, name), text);
    },
  });
}

async function startS3(server: Server, home: string) {
  const minio = programOrSkip('minio', 'It is in the conda-forge package minio-server.');
  const env = {
    HOME: home,
    MINIO_ROOT_USER: 'ann',
    MINIO_ROOT_PASSWORD: SECRET,
    MINIO_DOMAIN: 'nyc3.spaces.test',
    MINIO_UPDATE: 'off',
    MINIO_BROWSER: 'off',
  };
  // The second is the bucket's own host. The third only looks like it.
  const hosts = ['s3.test', 'archive.nyc3.spaces.test', 'archive.home.test'];
  const running = await runServer(server, hosts, { halfway: isPut, stored: isPut }, (address) =>
    spawn(minio, ['server', path.join(home, 'data'), '--address', address], { env, stdio: 'ignore' }),
  );
  const client = new AwsClient({ accessKeyId: 'ann', secretAccessKey: SECRET, service: 's3' });
  const ask = (key: string, request = {}) => client.fetch(`${running.origin}/archive${key}`, request);
  const pathOf = (name: string) => `/pages/${name.split('/').map(encodeURIComponent).join('/')}`;
  expect((await ask('', { method: 'PUT' })).status).toBe(200);
  return Object.assign(running, {
    kind: 'S3',
    ask,
    fields: {
      Address: 's3.test',
      Bucket: 's3://archive/pages/',
      'Access key ID': 'ann',
      'Secret access key': ` ${SECRET} `,
    },
    async files() {
      const listing = await (await ask('?list-type=2')).text();
      const names = Array.from(listing.matchAll(/<Key>pages\/(.*?)<\/Key>/g), ([, name]) => name.replace('&amp;', '&'));
      const read = async (name: string) => [name, await (await ask(pathOf(name))).text()] as const;
      return Object.fromEntries(await Promise.all(names.map(read)));
    },
    put: async (name: string, body: string) => void (await ask(pathOf(name), { method: 'PUT', body })),
  });
}

const STARTS = { WebDAV: startRclone, Apache: startApache, S3: startS3 };

type StartFileServer = <Name extends keyof typeof STARTS>(name: Name) => ReturnType<(typeof STARTS)[Name]>;

export type FileServer = Awaited<ReturnType<typeof startWebdav | typeof startS3>>;

export const test = base.extend<{ scratch: string; startFileServer: StartFileServer }>({
  // oxlint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
  async scratch({}, use) {
    const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'stillpage-destination-'));
    await use(folder);
    fs.rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
  },
  async startFileServer({ server, scratch }, use) {
    let started: FileServer;
    await use((async (name) => (started = await STARTS[name](server, scratch))) as StartFileServer);
    await started?.stop();
  },
});
