/** Random runs of all that can happen to a library, on the real store. */
import fc from 'fast-check';
import { deleteDB } from 'idb';
import { expect, test } from 'vitest';
import { shownVersion } from '../../model/library/versions.ts';
import { noteOf } from '../../model/marks/mark-edit.ts';
import { checkProperty } from '../../testing/check-property.ts';
import { allPages, restoreZip, sampleSave, storeSizes } from '../../testing/sample-saves.ts';
import { backUp } from '../backup/backup.ts';
import { DATABASE_NAME } from '../database.ts';
import { acceptVersion } from './accept-version.ts';
import { erasePages, moveToBin, takeFromBin } from './bin.ts';
import { addBookmarks } from './bookmarks.ts';
import { canPutBack, deleteVersion, putBackVersion } from './delete-version.ts';
import { mergePages, splitOffVersion } from './merge-pages.ts';
import { editMarksAt, marksAt } from './marks.ts';
import { thinVersions } from './thin-versions.ts';
import { retag } from './page-edits.ts';
import { loadPageAt } from './pages.ts';
import { canUndo, undoEdit } from './undo-edit.ts';

const PATHS = ['a.test/', 'b.test/', 'a.test/edit#gid=0', 'a.test/edit#gid=77'];
const SPELLINGS = [
  (path) => `https://${path}`,
  (path) => `http://www.${path}`,
  (path) => `https://${path.replace(/(#|$)/, '?utm_source=news$1')}`,
];
const PROBLEMS = {
  whole: [],
  incomplete: [{ subject: 'stylesheet', reason: 'timeout', weight: 'lost' }],
  error: [{ subject: 'page', reason: 'not-found', weight: 'lost', standIn: 'error' }],
};

const pathOf = (url) => url.replace(/^https?:\/\/(www\.)?|\?utm_source=news/g, '');

/** All that a page holds for its owner. */
const factsOf = (page) => [
  ...[page.url, ...page.addresses].map((url) => `address ${pathOf(url)}`),
  ...(page.bookmarks ?? []).map(({ url, title, added }) => `bookmark ${url} ${title} ${added}`),
  ...page.tags.map((tag) => `tag ${tag}`),
  ...page.notes.flatMap(({ text }) => text.split('\n\n')).map((line) => `note ${line}`),
  ...page.versions.map(({ meta }) => `save ${meta.savedAt}`),
];

class Model {
  /** The facts that the user has made and not deleted. */
  owed = new Set<string>();
  /** What each save was, by its time. */
  saves = new Map();
  /** The addresses that the user has merged with others. */
  merged = new Set<string>();
  undos = [];
  backup;
  steps = 0;

  /** An import is older than the saves around it. */
  time = (year = 2026) => new Date(Date.UTC(year, 0, 1, this.steps)).toISOString();
  owe = (...facts) => facts.forEach((fact) => this.owed.add(fact));
  release = (facts) => facts.filter((fact) => this.owed.delete(fact));

  async offerUndo(edit, { back = [], gone = [] } = {}) {
    expect(await canUndo(edit)).toBe(true);
    this.undos.push({ isPossible: () => canUndo(edit), run: () => undoEdit(edit), back, gone });
  }
}

/** The newest save that is no error page, and not an incomplete copy of the last whole one. */
function newestGood({ versions }, { saves }) {
  const good = versions
    .map(({ meta, isAccepted }) => ({ ...saves.get(meta.savedAt), ...(isAccepted && { outcome: 'whole' }) }))
    .filter(({ outcome }) => outcome !== 'error');
  good.sort((one, other) => one.savedAt.localeCompare(other.savedAt));
  const whole = good.findLast(({ outcome }) => outcome === 'whole');
  return good.findLast((save) => save === whole || save.text !== whole?.text);
}

async function expectNothingLost(model) {
  const pages = await allPages();
  const facts = new Set(pages.flatMap(factsOf));
  expect([...model.owed.difference(facts)]).toEqual([]);
  for (const page of pages) {
    const paths = new Set([page, ...page.versions, ...(page.bookmarks ?? [])].map(({ url }) => pathOf(url)));
    if (paths.size > 1) expect([...paths.difference(model.merged)]).toEqual([]);
    const good = newestGood(page, model);
    if (good) expect(shownVersion(page).meta.savedAt).toBe(good.savedAt);
  }
  const uids = pages.flatMap(({ versions }) => versions.map(({ uid }) => uid));
  expect([new Set(uids).size, (await storeSizes()).archives ?? 0]).toEqual([uids.length, uids.length]);
}

async function keep(model, { url, text, outcome, leadsTo, automatic, unchangedFrom, year }) {
  const savedAt = model.time(year);
  const [title, shown] = outcome === 'error' ? ['Not found', 'No such page'] : [`On ${text}`, text];
  model.saves.set(savedAt, { savedAt, text: shown, outcome });
  const origin = { url, automatic, unchangedFrom };
  const before = await loadPageAt(url);
  const listed = await sampleSave(shown, { url: leadsTo ?? url, title, savedAt, problems: PROBLEMS[outcome], origin });
  const page = await loadPageAt(url);
  expect(factsOf(page)).toContain(`save ${savedAt}`);
  if (outcome === 'error') expect(page.title).toBe(before?.title ?? '');
  if (automatic) expect(page.deletedAt).toBe(before?.deletedAt);
  model.owe(`address ${pathOf(url)}`, ...(automatic && listed.version.repeatOf ? [] : [`save ${savedAt}`]));
}

const address = fc.tuple(fc.constantFrom(...PATHS), fc.constantFrom(...SPELLINGS)).map(([path, spell]) => spell(path));
const answer = {
  url: address,
  text: fc.constantFrom('herons', 'egrets', 'storks'),
  outcome: fc.constantFrom('whole', 'whole', 'incomplete', 'error'),
};

/** `run` gets the model, the random values, and the page that `place` chooses. */
function command(name, fields, run) {
  return fc.record({ ...fields, place: fc.nat(20) }).map((values) => ({
    toString: () => `${name} ${JSON.stringify(values)}`,
    check: () => true,
    async run(model) {
      model.steps++;
      const pages = await allPages();
      await run(model, { ...values, pages, page: pages[values.place % pages.length] });
      await expectNothingLost(model);
    },
  }));
}

const onPage = (name, run, fields = {}) => command(name, fields, (model, values) => values.page && run(model, values));
const onVersion = (name, run) =>
  onPage(
    name,
    (model, { page, place }) => page.versions[0] && run(model, page.versions[place % page.versions.length], page),
  );

const COMMANDS = [
  command('save', answer, keep),
  command('redirect', { ...answer, leadsTo: fc.oneof(address, fc.constant('https://parking.test/')) }, keep),
  command('import a file', answer, (model, values) => keep(model, { ...values, outcome: 'whole', year: 2020 })),
  command('visit or watch', { ...answer, automatic: fc.constantFrom('visit', 'watch') }, async (model, values) => {
    const last = (await loadPageAt(values.url))?.versions.findLast(({ standIn }) => !standIn);
    const isUnchanged = last && values.outcome !== 'error' && model.saves.get(last.meta.savedAt).text === values.text;
    await keep(model, { ...values, unchangedFrom: isUnchanged ? last.id : undefined });
  }),
  command('import a bookmark', { url: address }, async (model, { url }) => {
    const [title, tag, added] = [`Bookmark ${model.steps}`, `folder ${model.steps}`, model.time(2014)];
    await addBookmarks([{ url, title, added, tags: [tag], notes: [], passages: [] }]);
    model.owe(`address ${pathOf(url)}`, `bookmark ${url} ${title} ${added}`, `tag ${tag}`);
  }),
  onPage('tag', async (model, { page }) => {
    const tag = `t${model.steps}`;
    await model.offerUndo(await retag([page.id], { add: [tag] }), { gone: [`tag ${tag}`] });
    model.owe(`tag ${tag}`);
  }),
  onPage('remove a tag', async (model, { page: { id, tags } }) => {
    const remove = tags.slice(0, 1);
    await model.offerUndo(await retag([id], { remove }), { back: model.release(remove.map((tag) => `tag ${tag}`)) });
  }),
  command('note', { url: address }, async (model, { url }) => {
    const from = noteOf(await marksAt(url));
    const note = { text: `${from}\n\nNote ${model.steps}.`.trim(), added: model.time() };
    await editMarksAt({ url, title: '' }, { type: 'page-note', note, from });
    model.owe(`address ${pathOf(url)}`, `note Note ${model.steps}.`);
  }),
  command('thin', {}, async (model, { pages }) => {
    const automatic = pages.flatMap(({ versions }) => versions.filter((save) => save.automatic));
    await thinVersions(0);
    const gone = automatic.map(({ meta }) => `save ${meta.savedAt}`);
    model.release([...new Set(gone).difference(new Set((await allPages()).flatMap(factsOf)))]);
  }),
  onPage('bin', async (model, { page }) => model.offerUndo(await moveToBin([page.id], new Date(model.time())))),
  onPage('put back', (_, { page }) => takeFromBin([page.id])),
  onPage('erase', async (model, { page }) => {
    if (page.deletedAt) model.release(factsOf(page));
    await erasePages([page.id]);
  }),
  onPage('merge', async (model, { page, pages, place }) => {
    const other = pages[(place + 1) % pages.length];
    if (other === page || page.deletedAt || other.deletedAt) return;
    for (const one of [page, other]) for (const { url } of [one, ...one.versions]) model.merged.add(pathOf(url));
    await model.offerUndo(await mergePages([page.id, other.id]));
  }),
  onVersion('split', async (model, { id }) => model.offerUndo(await splitOffVersion(id))),
  onVersion('accept', (_, { id, standIn }) => standIn && acceptVersion(id)),
  onVersion('delete a version', async (model, { id, meta }) => {
    const deleted = await deleteVersion(id);
    const back = model.release([`save ${meta.savedAt}`]);
    model.undos.push({ isPossible: () => canPutBack(deleted), run: () => putBackVersion(deleted), back, gone: [] });
  }),
  command('undo', {}, async (model) => {
    const undo = model.undos.pop();
    if (!undo) return;
    const isOffered = await undo.isPossible();
    expect(await undo.run()).toBe(isOffered);
    if (!isOffered) return;
    model.release(undo.gone);
    model.owe(...undo.back);
  }),
  command('back up', {}, async (model) => {
    const [{ zip }] = await Array.fromAsync(backUp([]));
    model.backup = { zip, owed: [...model.owed] };
  }),
  command('restore', { isAfterLoss: fc.boolean() }, async (model, { isAfterLoss }) => {
    if (!model.backup) return;
    if (isAfterLoss) {
      await deleteDB(DATABASE_NAME);
      Object.assign(model, { owed: new Set(), undos: [] });
    }
    await restoreZip(model.backup.zip);
    model.owe(...model.backup.owed);
  }),
];

test(
  'nothing is gone that the user did not delete, and each card shows its newest good save',
  { timeout: 120_000 },
  () =>
    checkProperty(
      fc.asyncProperty(fc.commands(COMMANDS, { maxCommands: 50, size: 'max' }), async (commands) => {
        await deleteDB(DATABASE_NAME);
        await fc.asyncModelRun(() => ({ model: new Model(), real: undefined }), commands);
      }),
      25,
    ),
);
