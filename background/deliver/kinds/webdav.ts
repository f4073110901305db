import { sha256 } from '../../../src/model/archive/checksum.ts';
import { SaveError } from '../../../src/model/failure.ts';
import { bodyOf, encodePath, expectStatus, signedIn, type Troubles } from '../ask-server.ts';
import type { Connect } from '../destination.ts';
import { fileDestination } from '../file-store.ts';

const NO_FOLDER: Troubles = { 404: 'no-folder', 409: 'no-folder' };
const CANNOT_WRITE: Troubles = { ...NO_FOLDER, 405: 'not-allowed' };
/**
 * From a server that takes a file but does not move it. Apache behind an HTTPS proxy says 502, since it takes the
 * https address for another server's, and it refuses a mere path: https://www.rfc-editor.org/rfc/rfc4918#section-9.9.4
 */
const DOES_NOT_MOVE = [403, 405, 501, 502];

export const connectTo: Connect = (connection) => {
  const { setup, secret = '' } = connection;
  const credentials = new TextEncoder().encode(`${setup.user}:${secret}`).toBase64();
  const ask = signedIn(connection, setup.user || secret ? `Basic ${credentials}` : undefined);

  async function check(): Promise<void> {
    expectStatus(await ask('', { method: 'PROPFIND', headers: { depth: '0' } }), [207], NO_FOLDER);
  }

  async function makeFolders(name: string): Promise<void> {
    let path = '';
    for (const folder of name.split('/').slice(0, -1)) {
      path += `${encodePath(folder)}/`;
      // 405 says that it is there already.
      expectStatus(await ask(path, { method: 'MKCOL' }), [201, 405], NO_FOLDER);
    }
  }

  async function remove(name: string): Promise<void> {
    expectStatus(await ask(encodePath(name), { method: 'DELETE' }), [200, 204, 404]);
  }

  /** Some servers keep half an upload, and some ignore If-None-Match. A file that is moved into place risks neither. */
  async function write(name: string, file: Blob, { overwrite }: { overwrite: boolean }): Promise<boolean> {
    await check();
    const temporary = `stillpage-${(await sha256(name)).slice(0, 16)}.tmp`;
    const upload = await ask(temporary, { method: 'PUT', body: file });
    // The folder has just been found, so a 404 is rclone's way to say that it may not write.
    expectStatus(upload, [200, 201, 204], { ...CANNOT_WRITE, 404: 'not-allowed' });
    const moved = await move(temporary, name, overwrite).catch(async (error: unknown) => {
      await remove(temporary).catch(() => undefined);
      throw error;
    });
    if (moved.ok) return true;
    const removal = expectStatus(await ask(temporary, { method: 'DELETE' }), [200, 204, 404]);
    if (moved.status === 412) return false;
    // A proxy may have lost the answer to a move that was made. The next attempt finds the file.
    if (!removal.ok) throw new SaveError({ code: 'server-trouble', httpStatus: moved.status });
    return putInPlace(name, file, overwrite);
  }

  async function move(temporary: string, name: string, overwrite: boolean): Promise<Response> {
    await makeFolders(name);
    const headers = { destination: new URL(encodePath(name), setup.address).href, overwrite: overwrite ? 'T' : 'F' };
    const response = await ask(temporary, { method: 'MOVE', headers });
    return expectStatus(response, [201, 204, 412, ...DOES_NOT_MOVE], NO_FOLDER);
  }

  async function putInPlace(name: string, body: Blob, overwrite: boolean): Promise<boolean> {
    const headers: Record<string, string> = overwrite ? {} : { 'if-none-match': '*' };
    const response = await ask(encodePath(name), { method: 'PUT', body, headers });
    return expectStatus(response, [201, 204, 412], CANNOT_WRITE).ok;
  }

  async function read(name: string): Promise<Blob | undefined> {
    const response = expectStatus(await ask(encodePath(name)), [200, 404]);
    return response.ok ? bodyOf(response) : undefined;
  }

  return fileDestination(setup.id, { check, read, write, remove });
};
