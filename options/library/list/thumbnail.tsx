import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import { type Preview, thumbnailAddress } from '../../../src/model/library/preview.ts';
import { hueOf } from './site-icon.tsx';

/** A picture of the copy. Without one: the site's name on its colour. */
export function Thumbnail({ host, preview }: { host: string; preview?: Preview }): JSX.Element {
  const address = useMemo(() => thumbnailAddress(preview), [preview]);
  return (
    <div class="thumbnail" style={{ '--hue': hueOf(host) }} aria-hidden="true">
      {address ? <img src={address} alt="" decoding="async" /> : <span data-letter={host.charAt(0)} />}
    </div>
  );
}
