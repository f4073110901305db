import { withoutCredentials } from './credentials.ts';

/** Parameters that prove who is asking, whatever their value. */
const PROOF = new RegExp(
  `[cx]srf|^(${[
    'authenticity_token|_?wpnonce|_token|__requestverificationtoken|logout_hash|sesc',
    String.raw`sesskey|(j|php|asp(\.net_?)?)sess(ion)?id\w*|cftoken|oscsid|sess(ion)?[_-]?(id|key|token|state)`,
    '(x-)?(access|auth|o?auth2?|id|refresh|bearer|api|user|login|private|security|reset|sso|app)[_-]?token',
    '(x-)?(api|access|auth|secret)[_-]?key|(client|api|app)[_-]secret',
    'authorization|jwt|bearer|passw(or)?d|otp|user_credentials|saml(response|art)',
  ].join('|')})$`,
  'i',
);
/** These also name coins, authors, stories and the sessions of a parliament, whose values are short or are words. */
const PERHAPS_PROOF = [
  {
    name: /^(?!.*(page|next|prev|continu|cursor|sync|shar|invit|x-amz|x-goog)).*token(%5d|\])?$|^secret$/i,
    value: /^(?!\d{1,6}$).{6,}/,
  },
  { name: /^auth$/i, value: /^(?!\d{1,6}$|\p{Lu}\p{Ll}+$).{6,}/u },
  {
    name: /^(sid|sess|session)$/i,
    value: /^(?!\d{1,15}$|(?=.*(^|[-_])\p{L}{3,}([-_]|$))\w{1,12}([-_]\w{1,12})+$).{12,}/u,
  },
  { name: /^ticket$/i, value: /^ST-\d+-/ },
];
const WEB_TOKEN = /^eyJ[\w-]+\.[\w-]+\.[\w-]*$/;
/** There a token is the key to one shared document. Firebase's files are asked for with `alt=media`. */
const SHARING = /^[^?#]*\/(s|share[ds]?|sharing|public|invite)(?![\w-])|[?&]alt=media\b/i;
/** A query, or a fragment that is written as one. */
const PARAMETERS = /(\?|#(?![^?=]*\?))([^#]*)/g;
/** As in `/cart;jsessionid=…`. */
const PATH_PARAMETER = /;([\w-]+=[^;/?#&]*)/g;
const DIGEST = /^withheld-[\da-f]{6}$/;

/** An address without its user, its password and its session or access tokens. */
export function withoutTokens(address: string): string {
  return replaceTokens(withoutCredentials(address), () => undefined);
}

/**
 * The same for a page's own address, by which the library knows it. What only looks like a token may be all that tells
 * two documents apart, so a short digest stands in for it.
 */
export function publicAddress(address: string): string {
  return replaceTokens(withoutCredentials(address), (name, value) => {
    if (PROOF.test(name)) return undefined;
    return DIGEST.test(value) ? value : `withheld-${digestOf(value)}`;
  });
}

/** Such an address cannot be asked for. */
export function lacksItsToken(address: string): boolean {
  return /[?&][^=&]+=withheld-[\da-f]{6}(?![^&#])/.test(address);
}

function replaceTokens(address: string, standIn: (name: string, value: string) => string | undefined): string {
  if (!address.includes('=') || address.startsWith('data:')) return address;
  const cleaned = (parameter: string): string[] => {
    const [name = '', value] = parameter.split(/=(.*)/s);
    if (value === undefined) return [parameter];
    const kept = isToken(name, value, address) ? standIn(name, value) : withoutInnerTokens(value);
    return kept === undefined ? [] : [`${name}=${kept}`];
  };
  return address
    .replace(PATH_PARAMETER, (whole, parameter: string) => (cleaned(parameter).length > 0 ? whole : ''))
    .replace(PARAMETERS, (_, opening: string, list: string) => {
      const kept = list.split('&').flatMap(cleaned);
      return kept.length > 0 ? opening + kept.join('&') : '';
    });
}

function isToken(name: string, value: string, address: string): boolean {
  if (PROOF.test(name) || WEB_TOKEN.test(value) || DIGEST.test(value)) return true;
  if (name.toLowerCase() === 'token' && SHARING.test(address)) return false;
  // OAuth's answer to a sign-in.
  if (name === 'code' && /[?&#]state=/.test(address)) return value.length >= 12;
  return PERHAPS_PROOF.some((sign) => sign.name.test(name) && sign.value.test(value));
}

/** A parameter may hold another address, as in `?next=%2Finbox%3Fsessionid%3D…`. */
function withoutInnerTokens(value: string): string {
  if (!/%3d|=/i.test(value)) return value;
  const inner = new URLSearchParams(`=${value}`).get('') ?? '';
  const clean = withoutTokens(inner);
  return clean === inner ? value : encodeURIComponent(clean);
}

/** 24 bits of FNV-1a: enough to tell one reader's documents apart, and too few to give a token away. */
function digestOf(text: string): string {
  let hash = 0x811c9dc5;
  for (const character of text) hash = Math.imul(hash ^ (character.codePointAt(0) ?? 0), 0x01000193);
  return (hash >>> 8).toString(16).padStart(6, '0');
}
