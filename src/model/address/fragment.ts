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
  // Among tabs, the fragment chooses the panel that shows.
  const isOtherPanel = (sibling: Element): boolean =>
    sibling.localName === target.localName &&
    sibling.id !== '' &&
    !sibling.checkVisibility() &&
    page.querySelector(`a[href="#${CSS.escape(sibling.id)}"]`) !== null;
  return !target.checkVisibility() || ![...(target.parentElement?.children ?? [])].some(isOtherPanel);
}

/** The address of the page that this document shows. */
export function addressOfDocument(): string {
  return onlyScrolls(fragmentOf(location.href)) ? withoutFragment(location.href) : location.href;
}
