import { textOf } from '../text.ts';
import { headingText, lettersOf } from './heading.ts';
import { PARAGRAPH, proseLength } from './prose.ts';

const STORY = 'article, [role=article], [itemtype$=Article], [itemtype$=BlogPosting], .hentry';
const CREDITS = 'time, [rel=author], [class*=byline i], [class*=author i], [class~=date]';

interface Story {
  box: Element;
  headline: Element;
}

/** The stories that a site loads above or below the one that the page's title names. Each has a headline like its own. */
export function otherStoriesIn(document: Document): Element[] {
  const title = lettersOf(document.title);
  const stories = [...markedStoriesIn(document), ...unmarkedStoriesIn(document)].filter(
    ({ box, headline }) => lettersOf(textOf(headline)) !== '' && proseLength(box) >= 2 * PARAGRAPH,
  );
  const named = stories.filter(({ headline }) => title.includes(lettersOf(headingText(headline))));
  // Search engines get another title than readers do. The story that was opened then comes first.
  const own = named[0] ?? stories.find(({ headline }) => headline.matches('h1[class]'));
  if (!own) return [];
  const isLikeOwn = (headline: Element): boolean =>
    headline.localName === own.headline.localName &&
    headline.className === own.headline.className &&
    textOf(headline) !== textOf(own.headline);
  return stories
    .filter(({ box, headline }) => isLikeOwn(headline) && !box.contains(own.box) && !own.box.contains(box))
    .map(({ box }) => box);
}

function markedStoriesIn(document: Document): Story[] {
  return [...document.querySelectorAll(STORY)].flatMap((box) => {
    const headline = box.querySelector('h1') ?? box.querySelector('h2');
    return headline?.closest(STORY) === box ? { box, headline } : [];
  });
}

/** Chapters of one text may each have a top heading too, but not a date or a byline of their own. */
function unmarkedStoriesIn(document: Document): Story[] {
  const headlines = [...document.querySelectorAll('h1')];
  if (headlines.length < 2) return [];
  return headlines.flatMap((headline) => {
    let box: Element = headline;
    while (box.parentElement?.querySelectorAll('h1').length === 1) box = box.parentElement;
    return !headline.closest(STORY) && box.querySelector(CREDITS) ? { box, headline } : [];
  });
}
