import { execFileSync } from 'node:child_process';
import { createHash, createPublicKey } from 'node:crypto';

const REQUEST =
  'req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout - -subj /CN=stillpage.test -days 2';

/** A new key and its certificate, in one text. */
export const makePem = () => execFileSync('openssl', REQUEST.split(' '), { encoding: 'utf8', stdio: 'pipe' });

/** The one for this run. */
export const PEM = makePem();

const publicKey = createPublicKey(PEM).export({ type: 'spki', format: 'der' });

/** With this Chromium takes that certificate, and no other, for any host. Its cache and service workers then work. */
export const TRUST_FLAG = `--ignore-certificate-errors-spki-list=${createHash('sha256').update(publicKey).digest('base64')}`;
