import { once } from 'node:events';
import fs from 'node:fs';
import http from 'node:http';
import https from 'node:https';
import net from 'node:net';
import path from 'node:path';
import tls from 'node:tls';
import { makePem, PEM } from './certificate.ts';

const TYPES = {
  '.html': 'text/html',
  '.xhtml': 'application/xhtml+xml',
  '.css': 'text/css',
  '.js': 'text/javascript',
  '.json': 'application/json',
  '.txt': 'text/plain',
  '.svg': 'image/svg+xml',
  '.png': 'image/png',
  '.jpg': 'image/jpeg',
  '.gif': 'image/gif',
  '.webp': 'image/webp',
  '.woff2': 'font/woff2',
  '.webm': 'video/webm',
  '.pdf': 'application/pdf',
};

const TLS_HANDSHAKE = 22;

/** Hosts that cannot be reached by HTTPS, each for its own reason. */
export const BROKEN_HOSTS = { unknown: 'unknown.test', untrusted: 'untrusted.test', httpOnly: 'http-only.test' };

/** For Chromium. */
export const resolverFlag = ({ port }: Server) =>
  `--host-resolver-rules=MAP ${BROKEN_HOSTS.unknown} ~NOTFOUND, MAP * 127.0.0.1:${port}`;

const SNICallback: tls.TlsOptions['SNICallback'] = (host, done) => {
  if (host === BROKEN_HOSTS.httpOnly) return done(new Error('No HTTPS here.'));
  if (host !== BROKEN_HOSTS.untrusted) return done(null);
  const other = makePem();
  done(null, tls.createSecureContext({ key: other, cert: other }));
};

export type Handler = (request: http.IncomingMessage, response: http.ServerResponse) => unknown;
type Route = string | Buffer | Handler;

export const typeOf = (file: string) => TYPES[path.extname(file)] ?? 'text/html';

/** One loopback server that answers for every host name, by HTTP and HTTPS: test browsers resolve all names to it. */
export async function startServer() {
  const routes = new Map<string, Route>();
  const hosts = new Map<string, Handler>();
  const folders = new Map<string, string>();
  const requests: { url: string; method: string; headers: http.IncomingHttpHeaders }[] = [];

  function respond(request: http.IncomingMessage, response: http.ServerResponse) {
    const origin = `${'encrypted' in request.socket ? 'https' : 'http'}://${request.headers.host}`;
    const isForProxy = request.url.startsWith('http:');
    const url = new URL(isForProxy ? request.url : origin + request.url);
    requests.push({ url: url.href, method: request.method ?? '', headers: request.headers });
    const route = routes.get(url.href) ?? routes.get(url.origin + url.pathname) ?? hosts.get(url.host) ?? fileAt(url);
    if (typeof route === 'function') return void route(request, response);
    if (route === undefined) return void response.writeHead(404).end('Not found');
    const type = typeOf(url.pathname) + (typeof route === 'string' ? '; charset=utf-8' : '');
    response.writeHead(200, {
      'content-type': type,
      'cache-control': type.includes('html') ? 'no-store' : 'max-age=600',
    });
    response.end(route);
  }

  const [plain, secure] = [
    http.createServer(respond),
    https.createServer({ key: PEM, cert: PEM, SNICallback }, respond),
  ];
  const sockets = new Set<net.Socket>();
  const server = net.createServer({ noDelay: true }, (socket) => {
    sockets.add(socket.on('close', () => sockets.delete(socket)).on('error', () => undefined));
    socket.once('data', (first: Buffer) => {
      socket.pause().unshift(first);
      (first[0] === TLS_HANDSHAKE ? secure : plain).emit('connection', socket);
      process.nextTick(() => socket.resume());
    });
  });

  function fileAt(url: URL) {
    const folder = folders.get(url.host);
    const file = folder && path.join(folder, decodeURIComponent(url.pathname).replace(/\/$/, '/index.html'));
    return file && fs.statSync(file, { throwIfNoEntry: false })?.isFile() ? fs.readFileSync(file) : undefined;
  }

  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.address() as { port: number };
  return {
    port,
    requests,
    /** Answers each address with a body, typed by its extension, or with a handler. */
    serve(answers: Record<string, Route>) {
      for (const [url, route] of Object.entries(answers)) routes.set(new URL(url).href, route);
    },
    serveHost: (host: string, handler: Handler) => void hosts.set(host, handler),
    serveFolder: (host: string, folder: string) => void folders.set(host, folder),
    requestsFor: (url: string) => requests.filter((request) => request.url === url),
    close() {
      for (const socket of sockets) socket.destroy();
      server.close();
    },
  };
}

export type Server = Awaited<ReturnType<typeof startServer>>;
