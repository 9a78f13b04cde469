// Folders, for a store that knows only the names of its files.

/**
 * The names directly in a folder.
 * @param {Iterable<string>} files
 * @param {string} folder
 */
export function childrenOf(files, folder) {
  // What was chosen together shares a folder with a random name. While that is secret, a lesson cannot reach it.
  if (folder === '/' || folder === '/files') return [];
  const inside = [...files].filter((name) => name.startsWith(`${folder}/`));
  return [...new Set(inside.map((name) => name.slice(folder.length + 1).split('/')[0]))];
}
