// Files in and out: the picker, drops and downloads.
import { element } from './dom.js';

/** @typedef {{path: string, file: File}} Chosen */

const mostDroppedFiles = 20_000;

/**
 * @param {import('./types.js').Picker} kind
 * @param {(files: Chosen[]) => void} chosen Not called if the user cancels.
 */
export function pickFiles(kind, chosen) {
  const picker = element('picker', HTMLInputElement);
  const show = (/** @type {boolean} */ folder) => {
    picker.value = '';
    picker.multiple = kind === 'models';
    picker.webkitdirectory = folder;
    picker.onchange = () =>
      chosen([...(picker.files ?? [])].map((file) => ({ path: file.webkitRelativePath || file.name, file })));
    picker.click();
  };
  if (kind === 'file') {
    show(false);
    return;
  }
  // A browser's picker takes files or a folder, never either.
  element('choose-files', HTMLElement).onclick = () => show(false);
  element('choose-folder', HTMLElement).onclick = () => show(true);
  element('chooser', HTMLDialogElement).showModal();
}

/**
 * @param {FileSystemEntry} entry
 * @param {Chosen[]} found
 */
async function collect(entry, found) {
  if (found.length > mostDroppedFiles) throw new Error(`it holds more than ${mostDroppedFiles} files`);
  if (entry.isFile) {
    const file = await new Promise((resolve, reject) =>
      /** @type {FileSystemFileEntry} */ (entry).file(resolve, reject),
    );
    found.push({ path: entry.fullPath.slice(1), file });
    return;
  }
  const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
  for (;;) {
    /** @type {FileSystemEntry[]} */
    const batch = await new Promise((resolve, reject) => reader.readEntries(resolve, reject));
    if (batch.length === 0) return;
    for (const child of batch) await collect(child, found);
  }
}

/**
 * Also takes the files that the system opens with the installed site.
 * @param {(files: Chosen[]) => void} dropped
 * @param {(message: string) => void} failed
 */
export function listenToDrops(dropped, failed) {
  window.launchQueue?.setConsumer(async ({ files }) => {
    try {
      const opened = await Promise.all(files.map((handle) => handle.getFile()));
      if (opened.length > 0) dropped(opened.map((file) => ({ path: file.name, file })));
    } catch (error) {
      failed(`The file could not be read: ${/** @type {Error} */ (error).message}`);
    }
  });
  window.addEventListener('dragover', (event) => event.preventDefault());
  window.addEventListener('drop', async (event) => {
    event.preventDefault();
    // The items are gone after the first await.
    const items = [...(event.dataTransfer?.items ?? [])].map((item) => ({
      entry: item.webkitGetAsEntry(),
      file: item.getAsFile(),
    }));
    /** @type {Chosen[]} */
    const found = [];
    try {
      for (const { entry, file } of items) {
        if (entry?.isDirectory) await collect(entry, found);
        else if (file) found.push({ path: file.name, file });
      }
      if (found.length > 0) dropped(found);
    } catch (error) {
      failed(`What was dropped could not be read: ${/** @type {Error} */ (error).message}`);
    }
  });
}

/**
 * @param {string} name
 * @param {Blob} blob
 */
export function download(name, blob) {
  const link = document.createElement('a');
  link.download = name;
  link.href = URL.createObjectURL(blob);
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
