// Carries a tab's work over a reload, or over the browser's putting the tab to sleep.
import { storeName } from './file-store.js';

/**
 * @typedef {object} Kept
 * @property {string} address The tab's, then. Under another one the user has asked for something else.
 * @property {string} fragment
 * @property {string} snapshot Empty where the fragment says it all.
 * @property {boolean} unsaved
 * @property {string[]} locks Those of the tab's autosave.
 */

/**
 * @param {import('./page.js').Page} page
 * @param {import('./address.js').Address} address
 */
export function keepForReload(page, address) {
  const { app, locks } = page;
  const forget = () => sessionStorage.removeItem(storeName);
  const keep = () => {
    const { unsaved, opens } = app.status();
    const snapshot = app.snapshot();
    const fragment = address.latest();
    const needed = unsaved || !(opens || app.opensAlone(fragment));
    /** @type {Kept} */
    const kept = {
      address: location.href,
      fragment,
      snapshot: needed ? snapshot : '',
      unsaved,
      locks: [...locks.own.keys()],
    };
    try {
      sessionStorage.setItem(storeName, JSON.stringify(kept));
    } catch {
      // It is too large, so its autosave will be offered instead.
      sessionStorage.setItem(storeName, JSON.stringify({ ...kept, snapshot: '' }));
    }
  };
  // Nothing is kept of a tab that crashes in view, since its work may be the cause. Its autosave is only offered.
  document.addEventListener('visibilitychange', () => (document.hidden ? keep() : forget()));
  window.addEventListener('pagehide', keep);
}

/**
 * What this tab had, if anything. Its old autosave is then of no further use.
 * @param {import('./file-store.js').FileStore} files
 * @param {import('./locks.js').Locks} locks
 * @returns {Kept | undefined}
 */
export function takeKept(files, locks) {
  /** @type {Kept | null} */
  const kept = files.persistent ? JSON.parse(sessionStorage.getItem(storeName) ?? 'null') : null;
  if (!kept) return undefined;
  sessionStorage.removeItem(storeName);
  if (kept.address !== location.href) return undefined;
  const [navigation] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType('navigation'));
  // A duplicated tab inherits all this, while the first one goes on with the autosave.
  const own = kept.locks.filter((lock) => navigation?.type === 'reload' || !locks.heldElsewhere(lock));
  for (const lock of own) {
    locks.disregard(lock);
    if (kept.snapshot) files.remove(lock.replace(/\.lock$/, '.json'));
  }
  return kept;
}
