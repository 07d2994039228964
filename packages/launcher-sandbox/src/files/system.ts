import { join } from 'node:path';
import { entriesOf, statsOf, type Traced, trace } from './trace.js';
import type { View } from './view.js';

const PROGRAMS = '/usr /bin /sbin /lib /lib32 /lib64 /nix/store /gnu/store'.split(' ');

/** `/etc` also holds keys and passwords, which root could read, so only what programs need is shown. */
const SETTINGS = [
  'ld.so.cache alternatives passwd group nsswitch.conf hosts services protocols localtime timezone',
  'os-release mime.types fonts ssl/openssl.cnf pki/tls/openssl.cnf crypto-policies',
  'ssl/cert.pem ssl/ca-bundle.pem pki/tls/cert.pem pki/ca-trust ca-certificates/extracted',
  'gitconfig chromium chromium.d',
].flatMap((names) => names.split(' '));
const RUNTIME_SETTINGS = /^(?:java|php$|perl$|R$)/;
const NETWORK_SETTINGS = ['resolv.conf', 'npmrc', 'pip.conf', 'uv/uv.toml'];
/** They are rewritten in place when the network changes. */
const CHANGING = ['/etc/hosts', '/etc/resolv.conf'];
const MAX_COPY_BYTES = 256 * 1024;
/** Some servers keep their private key among the certificates. */
const CERTIFICATES = ['/etc/ssl/certs', '/etc/pki/tls/certs'];
const CERTIFICATE_VARIABLES =
  'SSL_CERT_FILE SSL_CERT_DIR NODE_EXTRA_CA_CERTS REQUESTS_CA_BUNDLE CURL_CA_BUNDLE'.split(' ');

/** Shows the system's programs and libraries, and those of its settings that anybody may read. */
export function showSystem(view: View, hasNetwork: boolean): void {
  const names = [
    ...SETTINGS,
    ...(hasNetwork ? NETWORK_SETTINGS : []),
    ...entriesOf('/etc').flatMap(({ name }) => (RUNTIME_SETTINGS.test(name) ? name : [])),
  ];
  for (const path of [...PROGRAMS, ...names.map((name) => join('/etc', name))]) {
    const found = trace(path);
    if (!found || !isPublic(found)) continue;
    const isSmall = found.stats.isFile() && found.stats.size <= MAX_COPY_BYTES;
    if (isSmall && !CHANGING.includes(path)) view.showCopy(found);
    else view.show(found);
  }
  for (const folder of CERTIFICATES) {
    const found = trace(folder);
    if (!found) continue;
    view.show(found);
    for (const entry of entriesOf(found.real)) {
      if (entry.isSymbolicLink()) continue;
      const path = join(found.real, entry.name);
      const stats = statsOf(path);
      if (stats && !isPublic({ stats })) view.set(path, 'hidden');
    }
  }
}

/** The files with further certificates that these variables name. */
export function namedCertificates(env: Readonly<Record<string, string>>): string[] {
  return CERTIFICATE_VARIABLES.flatMap((name) => (env[name]?.startsWith('/') ? env[name] : []));
}

/** Whether a folder in `/usr`, such as `/usr/src/app`, is somebody's own and not the system's. */
export function isOwnFolderInUsr(path: string): boolean {
  return /^\/usr\/(?!(?:local\/)?(?:s?bin|lib\w*|share|include)(?:\/|$)|local$)/.test(path);
}

function isPublic({ stats }: Pick<Traced, 'stats'>): boolean {
  return (stats.mode & 0o004) !== 0;
}
