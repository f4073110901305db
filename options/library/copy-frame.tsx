import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';

/** A copy has a policy of its own, but one from a backup that someone else made might not. */
const POLICY = `<meta http-equiv="Content-Security-Policy" content="default-src data: 'unsafe-inline'; script-src 'none'">`;
const DOCTYPE = /^\s*<!doctype[^>]*>/i;

/** Shows a copy in a sandbox without scripts, forms or requests. */
export function CopyFrame({ html, title }: { html: Blob; title: string }): JSX.Element {
  const [address, setAddress] = useState<string>();
  useEffect(() => {
    const made = guarded(html).then((file) => URL.createObjectURL(file));
    void made.then(setAddress);
    return () => void made.then((url) => URL.revokeObjectURL(url));
  }, [html]);
  // The same origin lets this page hear the clicks in the frame; nothing in the frame can run to make use of it.
  return (
    <iframe
      key={address}
      title={title}
      sandbox="allow-same-origin"
      src={address}
      onLoad={({ currentTarget }) => currentTarget.contentDocument?.addEventListener('click', openInTab)}
    />
  );
}

/** The doctype is repeated in front, where it decides the layout mode. The parser ignores the second one. */
async function guarded(html: Blob): Promise<Blob> {
  const doctype = DOCTYPE.exec(await html.slice(0, 1024).text())?.[0] ?? '';
  return new Blob([doctype, POLICY, html], { type: 'text/html;charset=utf-8' });
}

/** A link to the web would otherwise load the live site into the frame. */
function openInTab(event: MouseEvent): void {
  // The frame's elements are no instances of this window's classes.
  const link = (event.composedPath() as Partial<Element>[]).find((node) => node.matches?.('a[href], area[href]'));
  const href = link?.getAttribute?.('href') ?? '#';
  if (href.startsWith('#')) return;
  event.preventDefault();
  if (/^(https?|mailto):/i.test(href)) open(href, '_blank', 'noreferrer');
}
