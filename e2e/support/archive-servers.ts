/**
 * Stand-ins for the routes that Stillpage uses, written from the source of linkding 1.46.2, Karakeep at 7ca5ee23 and
 * Readeck 0.22.3. Each checks things in the order that the real server does.
 */
import { buffer } from 'node:stream/consumers';
import type { Server } from './server.ts';

interface Asked {
  route: string;
  query: URLSearchParams;
  form?: FormData;
  isSignedIn: boolean;
}

interface State {
  uploads: { url: string; html: string; created?: string }[];
  /** By address, the upload whose text Karakeep shows and searches. */
  shown: Map<string, string>;
  mayWrite: boolean;
  release: string;
  /** The next upload is stored, and answered by a proxy that has given up. */
  losesAnswer: boolean;
}

type Answer = [status: number, body: unknown];
type Api = (asked: Asked, state: State) => Promise<Answer>;

const fileIn = (form: FormData, name: string) =>
  form.get(name) instanceof File ? (form.get(name) as File) : undefined;
const idsFor = ({ uploads }: State, url: string) => uploads.flatMap((upload, id) => (upload.url === url ? id : []));

const linkding: Api = async ({ route, query, form, isSignedIn }, state) => {
  if (!route.includes(' /api/bookmarks/')) return [404, 'Not found'];
  if (!isSignedIn) return [401, { detail: 'Invalid token.' }];
  if (route === 'POST /api/bookmarks/singlefile/') {
    if (!state.mayWrite) return [403, { error: 'off' }];
    if (!form.get('url') || !fileIn(form, 'file')) return [400, { error: 'incomplete' }];
    state.uploads.push({ url: form.get('url') as string, html: await fileIn(form, 'file').text() });
    return [201, { message: 'ok' }];
  }
  if (route === 'GET /api/bookmarks/check/') {
    const [id] = idsFor(state, query.get('url'));
    return [200, { bookmark: id === undefined ? null : { id } }];
  }
  const [, bookmark, asset] = /^GET \/api\/bookmarks\/(\d+)\/assets\/(?:(\d+)\/download\/)?$/.exec(route) ?? [];
  if (!bookmark) return [404, 'Not found'];
  if (asset) return [200, state.uploads[Number(asset)].html];
  const results = idsFor(state, state.uploads[Number(bookmark)].url).map((id) => ({ id, asset_type: 'snapshot' }));
  return [200, { results }];
};

const karakeep: Api = async ({ route, query, form, isSignedIn }, state) => {
  if (!route.includes(' /api/v1/')) return [404, 'Not found'];
  if (!isSignedIn) return [401, 'Unauthorized'];
  if (route === 'POST /api/v1/bookmarks/singlefile') {
    if (!state.mayWrite) return [403, 'No scope'];
    const [url, file] = [form.get('url') as string, fileIn(form, 'file')];
    if (!file) return [400, { success: false, error: {} }];
    if (file.type !== 'text/html') return [400, { error: 'type' }];
    const earlier = idsFor(state, url).at(-1);
    const ifExists = query.get('ifexists') ?? 'skip';
    const upload = { url, html: await file.text() };
    if (earlier === undefined || ifExists.startsWith('append')) state.uploads.push(upload);
    else if (ifExists.startsWith('overwrite')) state.uploads[earlier] = upload;
    if (earlier === undefined || ifExists.endsWith('-recrawl')) state.shown.set(url, upload.html);
    return [earlier === undefined ? 201 : 200, { id: `b${idsFor(state, url)[0]}` }];
  }
  if (route === 'GET /api/v1/bookmarks/check-url') {
    const [id] = idsFor(state, query.get('url'));
    return [200, { bookmarkId: id === undefined ? null : `b${id}` }];
  }
  const [, kind, id] = /^GET \/api\/v1\/(bookmarks|assets)\/\w(\d+)$/.exec(route) ?? [];
  if (!kind) return [404, 'Not found'];
  const { url, html } = state.uploads[Number(id)];
  const assets = idsFor(state, url).map((asset) => ({ id: `a${asset}`, assetType: 'precrawledArchive' }));
  return [200, kind === 'assets' ? html : { assets }];
};

const readeck: Api = async ({ route, query, form, isSignedIn }, state) => {
  if (route === 'GET /api/info') return [200, { version: { release: state.release } }];
  if (!route.endsWith(' /api/bookmarks')) return [404, 'Not found'];
  if (!isSignedIn) return [401, 'Unauthorized'];
  if (route.startsWith('GET')) {
    const [start, end] = [query.get('range_start'), query.get('range_end')].map((time) => time.toLowerCase());
    const found = state.uploads.filter(({ created }) => created >= start && created <= end);
    return [200, found.map(({ url }) => ({ url: decodeURI(url) }))];
  }
  if (!state.mayWrite) return [403, 'Forbidden'];
  const [url, created] = [form.get('url') as string, form.get('created') as string];
  if (!/^https?:/.test(url) || url.length > 1024) return [422, { is_valid: false }];
  // It files the upload under the address as sent, and then looks for it under the bookmark's.
  const html = url.includes('#') ? 'Fetched from the site' : await fileIn(form, 'html')?.text();
  state.uploads.push({ url: url.replace(/#.*/, ''), html, created });
  return [202, { status: 202 }];
};

const APIS = { linkding, Karakeep: karakeep, Readeck: readeck };

export type ArchiveKind = keyof typeof APIS;

/** Serves one at `https://<kind>.test/`, and gives its state. */
export function serveArchive(server: Server, kind: ArchiveKind, token: string) {
  const state: State = { uploads: [], shown: new Map(), mayWrite: true, release: '0.22.3', losesAnswer: false };
  server.serveHost(`${kind.toLowerCase()}.test`, async (request, response) => {
    const { method, headers } = request;
    const { pathname, searchParams: query } = new URL(request.url, 'http://any.test');
    const body = new Response(await buffer(request), { headers: { 'content-type': headers['content-type'] ?? '' } });
    const form = method === 'POST' ? await body.formData() : undefined;
    const isSignedIn = headers.authorization === `${kind === 'linkding' ? 'Token' : 'Bearer'} ${token}`;
    const before = state.uploads.length;
    const [status, answer] = await APIS[kind]({ route: `${method} ${pathname}`, query, form, isSignedIn }, state);
    const isLost = state.losesAnswer && state.uploads.length > before;
    if (isLost) state.losesAnswer = false;
    response.writeHead(isLost ? 504 : status).end(typeof answer === 'string' ? answer : JSON.stringify(answer));
  });
  return state;
}
