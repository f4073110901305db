import createPurifier, { type Config } from 'dompurify';
import { isToken } from '../asset-tokens.ts';

const ACTIVE_TAGS =
  /^(script|object|embed|applet|base|noscript|noembed|noframes|xmp|plaintext|frame|frameset|portal|fencedframe)$/;
const ACTIVE_ATTRIBUTES = /^(on.|srcdoc$|ping$|action$|formaction$)/;

/** DOMPurify's own lists are for a comment box. A page keeps every tag and attribute that does nothing. */
const CONFIG = {
  WHOLE_DOCUMENT: true,
  RETURN_DOM: true,
  SANITIZE_DOM: false,
  ALLOW_UNKNOWN_PROTOCOLS: true,
  // It guards against what writing markup out and parsing it again may change. Here the judged text is the file's.
  SAFE_FOR_XML: false,
  ADD_TAGS: (tag) => !ACTIVE_TAGS.test(tag),
  ADD_ATTR: (name) => !ACTIVE_ATTRIBUTES.test(name),
  ADD_DATA_URI_TAGS: ['link', 'feimage', 'input'],
  ADD_URI_SAFE_ATTR: ['content'],
  HTML_INTEGRATION_POINTS: { foreignobject: true, 'annotation-xml': true, desc: true, title: true },
} satisfies Config;

/** Markup parsed as a browser will parse it, without whatever could run. `removed` tells if there was any, `lostText` if words went with it. */
export function purify(html: string): { root: Element; removed: boolean; lostText: boolean } {
  const purifier = createPurifier();
  purifier.addHook('uponSanitizeAttribute', (_, event) => {
    const takesImages = event.attrName === 'srcset' || event.attrName === 'poster' || event.attrName === 'background';
    if (takesImages && (isToken(event.attrValue) || /^data:(image\/|,)/.test(event.attrValue)))
      event.forceKeepAttr = true;
  });
  const root = purifier.sanitize(html, CONFIG) as Element;
  const lostText = purifier.removed.some((part) => 'element' in part && part.element.textContent?.trim());
  return { root, removed: purifier.removed.length > 0, lostText };
}
