import type { Answer } from '../../extract/stand-in/answer.ts';
import { couldBeStandIn, findStandIn } from '../../extract/stand-in/find-stand-in.ts';
import { outlineOf } from '../../extract/stand-in/outline.ts';
import type { StandIn } from '../../model/archive/problem.ts';
import type { Visit } from '../../model/save.ts';
import type { Draft } from '../draft.ts';
import type { Pass, PassContext } from '../pass.ts';

/** Runs before any rule or pass has changed the page. */
export const reportStandIn: Pass = async (draft, { visit, plan: { chapter, mode }, loadHistory, report }) => {
  if (!visit || draft.depth > 0) return;
  const role = chapter && { chapter: chapter.title, isComic: mode === 'images' };
  const standIn = await standInOf(draft, { ...visit, role }, loadHistory);
  const status = visit.status !== undefined && visit.status >= 400 ? visit.status : undefined;
  if (standIn) report({ subject: 'page', reason: 'stand-in', weight: 'lost', standIn, ...(status && { status }) });
};

export async function standInOf(
  { document, snapshot, live }: Draft,
  { askedFor = snapshot.url, ...visit }: Visit & Pick<Answer, 'role'>,
  loadHistory?: PassContext['loadHistory'],
): Promise<StandIn | undefined> {
  const page = outlineOf(document, (element) => {
    const { concealedAs, isUndrawn = false } = live.get(element) ?? {};
    // These two hide only letters, as those of a password.
    return isUndrawn || (concealedAs !== undefined && concealedAs !== 'masked' && concealedAs !== 'inkless');
  });
  const answer = { ...visit, page, url: new URL(snapshot.url), askedFor: new URL(askedFor) };
  return couldBeStandIn(answer) ? findStandIn({ ...answer, history: await loadHistory?.() }) : undefined;
}
