import { withoutCredentials } from '../../../src/model/address/credentials.ts';
import { elementsUnder } from '../elements/shadow-root.ts';

const IMAGE_PROPERTIES = ['background-image', 'mask-image', 'border-image-source', 'list-style-image', 'content'];
const COMPUTED_URL = /url\("((?:[^"\\]|\\.)*)"\)/g;
/** A drawing without a size of its own leaves no trace on a canvas even when it has come. */
const ONE_RASTER_IMAGE = /^url\("[^"?#]*\.(png|jpe?g|gif|webp|avif)([?#][^"]*)?"\)$/i;

/** The address of every image that something on the page is drawn with now. Slow, so it is asked only after a failure. */
export function imagesInUse(): string[] {
  const shown = elementsUnder(document).filter((element) => Element.prototype.checkVisibility.call(element));
  const addresses = new Set(shown.flatMap((element) => [addressIn(element), ...addressesInStyle(element)]));
  addresses.delete('');
  return Array.from(addresses, (address) =>
    withoutCredentials(URL.parse(address.split('#', 1)[0] ?? '', document.baseURI)?.href ?? ''),
  );
}

function addressIn(element: Element): string {
  if (element instanceof HTMLImageElement) return element.naturalWidth > 0 ? element.currentSrc : '';
  if (element instanceof HTMLInputElement) return element.src;
  if (element instanceof HTMLVideoElement) return element.poster;
  if (element instanceof HTMLObjectElement) return element.data;
  if (element instanceof HTMLEmbedElement) return element.src;
  return element instanceof SVGImageElement || element instanceof SVGUseElement ? element.href.baseVal : '';
}

function addressesInStyle(element: Element): string[] {
  const styles = [undefined, '::before', '::after'].map((pseudo) => getComputedStyle(element, pseudo));
  const values = styles.flatMap((style) => IMAGE_PROPERTIES.map((property) => style.getPropertyValue(property)));
  const failed = failedBackgroundOf(element);
  return Array.from(
    values
      .filter((value) => value !== failed)
      .join()
      .matchAll(COMPUTED_URL),
    ([, address = '']) => address,
  ).filter((address) => !address.startsWith('data:'));
}

/** A style names its image whether or not it loaded. Drawing the style's value taints a canvas only if it did. */
function failedBackgroundOf(element: Element): string | undefined {
  const { backgroundImage } = getComputedStyle(element);
  if (!ONE_RASTER_IMAGE.test(backgroundImage)) return undefined;
  try {
    const image = element.computedStyleMap().get('background-image') as CanvasImageSource;
    const canvas = new OffscreenCanvas(1, 1).getContext('2d') as OffscreenCanvasRenderingContext2D;
    canvas.drawImage(image, 0, 0);
    canvas.getImageData(0, 0, 1, 1);
    return backgroundImage;
  } catch {
    return undefined;
  }
}
