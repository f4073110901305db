/** The Netscape cookie file: https://curl.se/docs/http-cookies.html */
import type { BrowserContext } from 'playwright-core';
import { printRemark } from './print.ts';
import { UsageError } from './usage-error.ts';

export type Cookie = Parameters<BrowserContext['addCookies']>[0][number];

export interface CookieLine {
  /** As `file:line`. A message never quotes the line, which is a secret. */
  place: string;
  cookie: Cookie;
}

const HTTP_ONLY = '#HttpOnly_';
/** An editor may have turned the tabs into spaces, or trimmed the one before an empty value. */
const FIELDS = /^(\S+)\s+(true|false)\s+(\/\S*)\s+(true|false)\s+(?:(-?\d+)(?:\.\d+)?\s+)?(\S+)(?:\s+(.*))?$/i;
/** Some add-ons write milliseconds or microseconds, which are past what a browser takes. */
const LATEST_EXPIRY = Date.UTC(9999, 0) / 1000;
const UNTIL_CLOSED = -1;

export function parseCookiesFile(file: string, text: string): CookieLine[] {
  const lines = text.split(/\r\n?|\n/).flatMap((written, index) => {
    const line = written.trim();
    const isComment = line.startsWith('#') && !line.startsWith(HTTP_ONLY);
    if (!line || isComment) return [];
    const [place, cookie] = [`${file}:${index + 1}`, cookieIn(line)];
    if (!cookie) throw new UsageError(`${place}: This is not a cookie in the Netscape format (cookies.txt).`);
    return { place, cookie };
  });
  if (lines.length === 0) throw new UsageError(`${file} holds no cookie.`);
  return lines;
}

function cookieIn(line: string): Cookie | undefined {
  const fields = FIELDS.exec(line.replace(HTTP_ONLY, ''));
  if (!fields) return undefined;
  const [, site = '', forSubdomains = '', path, secure = '', expiry = '0', name = '', value = ''] = fields;
  const host = site.replace(/^\.|:\d+$/g, '');
  return {
    name,
    value,
    path,
    domain: forSubdomains.toUpperCase() === 'TRUE' ? `.${host}` : host,
    secure: secure.toUpperCase() === 'TRUE',
    httpOnly: line.startsWith(HTTP_ONLY),
    expires: Number(expiry) > 0 ? Math.min(Number(expiry), LATEST_EXPIRY) : UNTIL_CLOSED,
  };
}

/** One at a time, since the browser refuses a whole list for one cookie. Says which are of no use. */
export async function addCookies(context: BrowserContext, lines: CookieLine[]): Promise<void> {
  const hasExpired = ({ cookie: { expires = UNTIL_CLOSED } }: CookieLine): boolean =>
    expires !== UNTIL_CLOSED && expires * 1000 < Date.now();
  const expired = lines.filter(hasExpired).length;
  if (expired > 0) printRemark(`Cookies left out because they have expired: ${expired}`);
  for (const { place, cookie } of lines.filter((line) => !hasExpired(line)))
    await context.addCookies([cookie]).catch(() => printRemark(`${place}: The browser refuses this cookie.`));
}
