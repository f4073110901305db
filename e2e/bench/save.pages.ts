import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { type Server, typeOf } from '../support/server.ts';

const CACHE = path.resolve(import.meta.dirname, '../../node_modules/.cache/stillpage-bench');
export const LATENCY_MS = 30;

/** An address without its scheme, the npm package that stands in for it, and the file or folder in that package. */
type Mount = [address: string, npmPackage: string, inside?: string];

const googleFont = (npmPackage: string): Mount[] => [
  ['fonts.googleapis.com/css', npmPackage, 'latin.css'],
  ['fonts.googleapis.com/files', npmPackage, 'files'],
];
const inter: Mount = ['rsms.me/inter', 'inter-ui@3.19.3'];

/** Each page is served at `<name>.test`. */
export const PAGES: Record<string, { file?: string; site: [string, string?]; elsewhere: Mount[] }> = {
  'adminlte-dashboard': { site: ['admin-lte@2.4.18'], elsewhere: googleFont('@fontsource/source-sans-pro@5.3.0') },
  agency: {
    site: ['startbootstrap-agency@7.0.12', 'dist'],
    elsewhere: [
      ['cdn.jsdelivr.net/npm/bootstrap@5.2.3', 'bootstrap@5.2.3'],
      ['use.fontawesome.com/releases/v6.3.0', '@fortawesome/fontawesome-free@6.3.0'],
      ...googleFont('@fontsource/montserrat@5.3.0'),
    ],
  },
  'rapidoc-components': { site: ['rapidoc@9.3.8', 'dist'], elsewhere: [['unpkg.com/rapidoc', 'rapidoc@9.3.8']] },
  'swagger-petstore': {
    site: ['swagger-ui-dist@5.35.0'],
    elsewhere: [['petstore.swagger.io/v2/swagger.json', '@readme/oas-examples@8.2.2', '2.0/json/petstore.json']],
  },
  'tabler-dashboard': { site: ['@tabler/preview@1.2.0', 'dist'], elsewhere: [inter] },
  'tabler-photogrid': { file: 'photogrid.html', site: ['@tabler/preview@1.2.0', 'dist'], elsewhere: [inter] },
};

/** Serves a page and gives its address. The server has no TLS, so `https://unpkg.com` becomes `http://unpkg.com.test`. */
export function servePage(server: Server, name: string) {
  const { file = 'index.html', site, elsewhere } = PAGES[name];
  const local = (address: string) => `http://${address.replace('/', '.test/')}`;
  const localise = (text: string) =>
    elsewhere.reduce((result, [address]) => result.replaceAll(`https://${address}`, local(address)), text);

  const mounts: Mount[] = [[`${name}/`, ...site], ...elsewhere];
  for (const [address, npmPackage, inside = ''] of mounts) {
    const root = path.join(unpacked(npmPackage), inside);
    const entries = fs.statSync(root).isFile() ? [''] : fs.readdirSync(root, { recursive: true, encoding: 'utf8' });
    for (const entry of entries.filter((candidate) => fs.statSync(path.join(root, candidate)).isFile())) {
      const source = path.join(root, entry);
      server.serve({
        async [local(path.posix.join(address, ...entry.split(path.sep)))](_, response) {
          const bytes = fs.readFileSync(source);
          const isText = /\.(html|css|js)$/.test(source);
          const body = isText ? Buffer.from(localise(bytes.toString('latin1')), 'latin1') : bytes;
          await sleep(LATENCY_MS);
          response.writeHead(200, {
            'content-type': isText || typeOf(source) !== 'text/html' ? typeOf(source) : 'application/octet-stream',
            'cache-control': 'max-age=3600',
            'access-control-allow-origin': '*',
          });
          response.end(body);
        },
      });
    }
  }
  return local(`${name}/${file}`);
}

/** A package's folder, fetched on first use. Nothing in it is installed or run outside the browser. */
function unpacked(npmPackage: string) {
  const folder = path.join(CACHE, npmPackage.replace('/', '+'));
  if (fs.existsSync(folder)) return folder;
  console.error(`Fetching ${npmPackage}`);
  fs.mkdirSync(CACHE, { recursive: true });
  const cwd = fs.mkdtempSync(path.join(CACHE, 'unpacking-'));
  const tarball = execFileSync('npm', ['pack', '--loglevel=error', npmPackage], { cwd, encoding: 'utf8' }).trim();
  execFileSync('tar', ['-xzf', tarball, '--strip-components=1'], { cwd });
  fs.rmSync(path.join(cwd, tarball));
  fs.renameSync(cwd, folder);
  return folder;
}
