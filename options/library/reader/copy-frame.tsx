import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { withoutInjectedFont } from '../../../src/archive/check/lay-out.ts';

/** A copy has a policy of its own, but one from a backup that someone else made might not. */
const POLICY = `<meta http-equiv="Content-Security-Policy" content="default-src data: 'unsafe-inline'; script-src 'none'">`;
const DOCTYPE = /^\s*<!doctype[^>]*>/i;

interface Props {
  html: Blob;
  title: string;
  onLoad?: (copy: Document) => void;
}

/** Shows a copy in a sandbox without scripts, forms or requests. */
export function CopyFrame({ html, title, onLoad }: Props): JSX.Element {
  const [address, setAddress] = useState<string>();
  useEffect(() => {
    const made = withPolicy(html).then((file) => URL.createObjectURL(file));
    void made.then(setAddress);
    return () => void made.then((url) => URL.revokeObjectURL(url));
  }, [html]);
  // allow-same-origin lets this page read the copy and handle its clicks. It is safe because no script runs in the frame.
  return (
    <iframe
      key={address}
      title={title}
      sandbox="allow-same-origin"
      src={address}
      onLoad={({ currentTarget: { contentDocument: copy } }) => {
        if (!copy || !address) return;
        copy.addEventListener('click', openInTab);
        onLoad?.(copy);
      }}
    />
  );
}

/** The policy goes first. Only a doctype at the very start sets the layout mode, so it is repeated before the policy. */
async function withPolicy(html: Blob): Promise<Blob> {
  const markup = await html.text();
  const doctype = DOCTYPE.exec(markup)?.[0] ?? '';
  return new Blob([doctype, POLICY, withoutInjectedFont(markup)], { type: 'text/html;charset=utf-8' });
}

/** A link to the web would otherwise load the live site into the frame. */
function openInTab(event: MouseEvent): void {
  // `instanceof Element` would be false for the elements of another window.
  const link = (event.composedPath() as Partial<Element>[]).find((node) => node.matches?.('a[href], area[href]'));
  const href = link?.getAttribute?.('href') ?? '#';
  if (href.startsWith('#')) return;
  event.preventDefault();
  if (/^(https?|mailto):/i.test(href)) open(href, '_blank', 'noreferrer');
}
