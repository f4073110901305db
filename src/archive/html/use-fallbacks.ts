import { type Draft, select } from '../draft.ts';
import type { Pass } from '../pass.ts';

const LAZY = '[data-src], [data-srcset], [data-lazy-src], [data-original]';

/** Takes from noscript elements what scripts did not bring: all of it for a page that was never shown. */
export const useFallbacks: Pass = (draft) => {
  for (const noscript of select(draft, 'noscript')) {
    const placeholder = placeholderBeside(noscript, draft);
    const content = draft.snapshot.live ? new DOMParser().parseFromString(noscript.textContent, 'text/html') : noscript;
    const twin = content.querySelector('img[src]');
    if (placeholder && twin) {
      if (!placeholder.matches(LAZY)) placeholder.setAttribute('data-src', twin.getAttribute('src') ?? '');
      noscript.replaceChildren();
    } else if (!draft.snapshot.live) noscript.replaceWith(...noscript.childNodes);
  }
};

function placeholderBeside(noscript: Element, { live }: Draft): Element | undefined {
  const images = [noscript.previousElementSibling, noscript.nextElementSibling].map((beside) =>
    beside?.localName === 'picture' ? beside.querySelector('img') : beside,
  );
  return images
    .filter((image) => image?.localName === 'img')
    .find((image): image is Element => {
      const state = image && live.get(image)?.image;
      return state
        ? state.naturalWidth <= 1 || state.source.startsWith('data:')
        : Boolean(image?.matches(`${LAZY}, :not([src]), [src^="data:"]`));
    });
}
