/** Less text than this is a loading message or a request to turn scripts on. */
const HARDLY_ANY_TEXT = 200;
/** Less than this around an empty mount point is only a site's menus and footer. */
const LITTLE_TEXT = 1000;
const MOUNT_POINTS = '#root, #app, #__next, #__nuxt, #___gatsby, #svelte, app-root, main';
const SCRIPTS = 'script:not([type]), script[type=""], script[type="module" i], script[type*="javascript" i]';
const PICTURES = 'img, video, iframe';

/** Whether markup is only the place where scripts will put the page, or a stop on the way to another page. */
export function isEmptyShell(html: string): boolean {
  const page = new DOMParser().parseFromString(html, 'text/html');
  const hasScripts = page.querySelector(SCRIPTS) !== null;
  const forwards = page.querySelector('meta[http-equiv="refresh" i][content*="url" i]:not(noscript *)') !== null;
  for (const unseen of page.querySelectorAll('script, style, noscript, template, svg')) unseen.remove();
  const length = lengthOf(page.body);
  if (length < HARDLY_ANY_TEXT) return hasScripts || forwards;
  const isVacant = (mount: Element): boolean => lengthOf(mount) < 30 && !mount.querySelector(PICTURES);
  return hasScripts && length < LITTLE_TEXT && [...page.querySelectorAll(MOUNT_POINTS)].some(isVacant);
}

function lengthOf(element: Element): number {
  return element.textContent.replace(/\s+/g, ' ').trim().length;
}
