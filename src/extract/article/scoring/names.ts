import type { Box } from './outline.ts';

/** Markup is named in English on sites of every language. */
export const NAME_GROUPS = {
  navigation: /^(<nav|nav\w*|\w*menu\w*|breadcrumbs?|pager|pagination|toolbar)$/,
  header: /^(<header|header|banner|masthead|hero)$/,
  footer: /^(<footer|\w*footer\w*|contentinfo|copyright)$/,
  aside: /^(<aside|aside|sidebar\w*|complementary|widgets?|rail)$/,
  main: /^(<main|main)$/,
  article: /^(<article)$/,
  text: /^(article\w*|entry|story|prose|markdown|rich\w*|rte|wysiwyg|description|body)$/,
  comments: /^(comments?|commentlist|disqus|respond|discussion)$/,
  post: /^(post\w*|messages?|answers?|questions?|reply|replies|thread|topic)$/,
  related: /^(related\w*|recommend\w*|more|popular|trending|recent|latest|similar|upsell|next|prev\w*|teaser)$/,
  promotion: /^(ads?|advert\w*|sponsor\w*|promo\w*|newsletter|subscri\w+|signup|cta|donat\w+|shar(e|ing)\w*|social)$/,
  overlay: /^(<dialog|dialog|modal|popup|overlay|drawer|cookies?|consent|tooltip|dropdown|cart)$/,
  credits: /^(author\w*|byline|bio|user\w*|date\w*|<time|time\w*|meta\w*|tags?|signature)$/,
  product: /^(products?|price|sku|specs?|specifications?|features?)$/,
  card: /^(cards?|items?|tile|results?|grid|listing)$/,
  carousel: /^(carousel|slider?|swiper|slick|gallery)$/,
  reviews: /^(reviews?|ratings?|testimonials?)$/,
  filters: /^(filters?|facets?|sort|refine\w*)$/,
  folded: /^(<details|accordion|faqs?|tabpanel|collaps\w+)$/,
  contents: /^(toc|contents)$/,
  caption: /^(<figcaption|<figure|caption|credit)$/,
  control: /^(<button|<label|button|btn)$/,
  form: /^(<form|form)$/,
  list: /^(<li|<dd|<dt)$/,
  table: /^(<table)$/,
  code: /^(<pre|<code)$/,
  quotation: /^(<blockquote|quote)$/,
  hidden: /^(hidden|mobile|noprint)$/,
};

const NAMING = ['id', 'class', 'role', 'itemprop', 'data-testid', 'data-component'];

/** The words in an element's names, and its tag as in `<nav`. */
export function namesOf({ tag, attributes }: Box): string[] {
  // The id of a section or a heading comes from its text, which may well speak of comments or sharing.
  const isNamedByText = /^(section|h\d)$/.test(tag) && /-/.test(attributes.id ?? '');
  let written = attributes['aria-hidden'] === 'true' ? 'hidden' : '';
  for (const name of NAMING)
    if (name in attributes && !(name === 'id' && isNamedByText)) written += ` ${attributes[name]}`;
  const words = written.match(/[A-Z]?[a-z]{2,}|[A-Z]{2,}(?![a-z])/g) ?? [];
  return [`<${tag}`, ...words.map((word) => word.toLowerCase())];
}
