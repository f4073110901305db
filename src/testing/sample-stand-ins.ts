/** Pages for the tests of stand-ins, in the shapes that common products give them. */

export const prose = (paragraphs: number, topic = 'tide'): string =>
  Array.from(
    { length: paragraphs },
    (_, n) =>
      `<p>On night ${n + 1} the keeper climbed the stair, trimmed the wick, and wrote down the ${topic} in his book.</p>`,
  ).join('');

export const SIGN_IN_FORM = '<form><input name=user><input type=password><button>OK</button></form>';

/** A page without a site around it. */
export const alone = (title: string, body: string): string => `<!doctype html><title>${title}</title>${body}`;

/** A page between a site's header and footer. */
export const inSite = (title: string, body: string, header = ''): string =>
  alone(
    title,
    `<header><nav><a href=/>Harbour</a> <a href=/news>News</a> <a href=/subscribe>Subscribe</a></nav>${header}</header>
    <main>${body}</main><footer><a href=/imprint>Imprint</a> © Harbour Post</footer>`,
  );
