export function fragmentOf(url: string): string {
  return /#(.*)/s.exec(url)?.[1] ?? '';
}

export function withoutFragment(url: string): string {
  return url.replace(/#.*/s, '');
}

/**
 * For the links within one work, whose targets have not been loaded. It guesses that only a fragment like `#/`, `#!`
 * or `#inbox/1` chooses a page, so it must not decide what the library stores.
 */
export function withoutAnchor(url: string): string {
  return url.replace(/#(?!!|[\w-]*\/).*/s, '');
}

/**
 * Whether all that a fragment does on a page is to scroll to an element. The browser injects this into tabs by its
 * source text, so it may use nothing outside itself.
 */
export function onlyScrolls(fragment: string, page: Document = document): boolean {
  const written = fragment.replace(/:~:.*/s, '');
  const decoded = new URLSearchParams(`=${written.replace(/[+&]/g, encodeURIComponent)}`).get('') ?? '';
  // Sites that show their users' Markdown put this before each id, and scroll there by script.
  const names = [written, decoded, `user-content-${decoded}`];
  const target = names
    .map((name) => page.getElementById(name) ?? page.querySelector(`a[name="${CSS.escape(name)}"]`))
    .find(Boolean);
  if (!target) return /^(top)?$/i.test(written);
  const linksTo = ({ id }: Element): Element[] => [...page.querySelectorAll(`a[href="#${CSS.escape(id)}"]`)];
  const wordsOf = ({ textContent }: Element): string => textContent.replace(/\P{L}/gu, '');

  // In an app's menu, the entry that chooses a view often has the view's name as its id. A heading links to itself too.
  const isEntry = linksTo(target).some(
    (link) => target.contains(link) && wordsOf(link) !== '' && wordsOf(link) === wordsOf(target),
  );
  const isHeading = target.closest('h1, h2, h3, h4, h5, h6, dt') ?? target.querySelector('h1, h2, h3, h4, h5, h6');
  if (target.matches('button, [role=tab]') || (isEntry && !isHeading)) return false;

  // Among tabs, the fragment chooses the panel that shows. A page that was only parsed has no layout to ask.
  const showsByTarget = [...page.querySelectorAll('style')].some((style) =>
    /:target[^{]*{[^}]*display/.test(style.textContent),
  );
  const isHidden = (panel: Element): boolean =>
    page.defaultView ? !panel.checkVisibility() : showsByTarget || panel.matches('[hidden], [role=tabpanel]');
  const isOtherPanel = (sibling: Element): boolean =>
    sibling !== target &&
    sibling.localName === target.localName &&
    sibling.id !== '' &&
    isHidden(sibling) &&
    linksTo(sibling).length > 0;
  return ![...(target.parentElement?.children ?? [])].some(isOtherPanel);
}

/** The address of the page that this document shows. */
export function addressOfDocument(): string {
  return onlyScrolls(fragmentOf(location.href)) ? withoutFragment(location.href) : location.href;
}
