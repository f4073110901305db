import { lengthOf, linkShare } from './prose.ts';

/** A heading and a sentence or two. */
const INVITATION = 300;
const LANGUAGE_LIST = 120;
const LABEL =
  /^[\s\p{P}]*(more|related( \w+)?|share( this)?|advertisement|anzeige|publicité|publicidad|story continues below\b.*)[\s\p{P}]*$/iu;

/** What speaks to the site's visitor, wherever it stands: invitations to subscribe, lists of languages, labels of boxes. */
export function signpostsIn(root: Element): Element[] {
  const invitations = Array.from(root.querySelectorAll('input[type=email], input[name*=email i]'), invitationAround);
  const languages = [...root.querySelectorAll('p:has(a[hreflang] ~ a[hreflang])')].filter(
    (list) => lengthOf(list) < LANGUAGE_LIST,
  );
  const neighbours = [
    ...root.querySelectorAll(':is(ul, div, p, table):has(a:is([rel=next], [rel=prev], [accesskey=n], [accesskey=p]))'),
  ].filter((box) => lengthOf(box) < INVITATION && linkShare(box) > 0.5 && !box.querySelector('h1'));
  const labels = [...root.querySelectorAll(':is(div, p):not(td *, :has(p, div, img))')].filter(({ textContent }) =>
    LABEL.test(textContent),
  );
  return [...invitations, ...languages, ...neighbours, ...labels];
}

function invitationAround(element: Element): Element {
  const box = element.parentElement;
  return box && lengthOf(box) < INVITATION && !box.matches('body, article, main, :has(h1)')
    ? invitationAround(box)
    : element;
}
