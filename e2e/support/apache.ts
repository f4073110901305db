import { createHash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';

const MODULES = ['mpm_event', 'authn_core', 'authn_file', 'authz_core', 'authz_user', 'auth_basic', 'dav', 'dav_fs'];

/** Sets up Debian's Apache to serve `home` by WebDAV over plain HTTP, and gives its arguments. */
export function apacheArguments(home: string, address: string, user: string, password: string) {
  const [users, config] = [path.join(home, 'users'), path.join(home, 'apache.conf')];
  fs.writeFileSync(users, `${user}:{SHA}${createHash('sha1').update(password).digest('base64')}\n`);
  const lines = [
    ...MODULES.map((name) => `LoadModule ${name}_module /usr/lib/apache2/modules/mod_${name}.so`),
    `Listen ${address}`,
    'ServerName localhost',
    // It refuses to serve as root.
    'User nobody',
    'Group nogroup',
    // One that is killed leaves its file behind.
    `PidFile ${address}.pid`,
    'ErrorLog error.log',
    'DavLockDB locks',
    `DocumentRoot "${home}"`,
    '<Location />',
    'Dav On',
    'AuthType Basic',
    'AuthName pages',
    `AuthUserFile "${users}"`,
    'Require valid-user',
    '</Location>',
  ];
  fs.writeFileSync(config, lines.join('\n'));
  // With -X it is one process, so killing that one stops it.
  return ['-X', '-d', home, '-f', config];
}
