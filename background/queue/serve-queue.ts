import browser from 'webextension-polyfill';
import type { Task, TaskKind } from '../../src/model/tasks/task.ts';
import { queueChannel } from '../../src/platform/queue-channel.ts';
import { write } from '../../src/store/database.ts';
import { cancelSaves, clearCommandSaves, retrySaves, setPaused } from '../../src/store/tasks/controls.ts';
import { shortenPauses } from '../../src/store/tasks/deliveries.ts';
import { showStandingBadge } from '../automatic/standing-badge.ts';
import { deliver } from '../deliver/deliver.ts';
import { readFolders } from '../deliver/read-folder.ts';
import { closeAbandonedTabs } from '../save/rendered-tab.ts';
import { assemble } from '../series/assemble.ts';
import { look } from '../watch/look.ts';
import { CHORE_NAMES, doChore, planChore } from './chores.ts';
import { runSave } from './run-save.ts';
import { abort, advance, type Hooks, progressOfTasks, startRunner, type TaskControl } from './runner.ts';
import { enqueue, enqueueTabs } from './tabs-and-links.ts';

const PERFORMERS: { [Kind in TaskKind]: (task: Task<Kind>, control: TaskControl) => Promise<void> } = {
  save: runSave,
  deliver,
  look,
  assemble,
  chore: doChore,
};

export function serveQueue(): void {
  queueChannel.serve({
    add: enqueue,
    addTabs: async (tabIds) => enqueueTabs(await Promise.all(tabIds.map((id) => browser.tabs.get(id)))),
    cancel: (ids) => cancelSaves(ids).then(abort),
    retry: (ids) => retrySaves(ids).then(advance),
    setPaused: (paused) => setPaused(paused).then(advance),
    progress: progressOfTasks,
  });
  browser.runtime.onStartup.addListener(tryAgainNow);
  browser.runtime.onInstalled.addListener(tryAgainNow);
  addEventListener('online', tryAgainNow);
  const hooks: Hooks = {
    perform: (task, control) => (PERFORMERS[task.kind] as Hooks['perform'])(task, control),
    onTrouble: async ({ kind }) => (kind === 'deliver' || kind === 'assemble' ? showStandingBadge() : undefined),
  };
  startRunner(hooks, () => Promise.all([closeAbandonedTabs(), clearCommandSaves()]));
  void planChore(...CHORE_NAMES);
}

/** What was out of reach may be back. */
function tryAgainNow(): void {
  Promise.all([write(['pauses'], shortenPauses).then(advance), readFolders()]).catch(console.error);
}
