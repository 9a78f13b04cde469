// Starts the system's Chromium, drawing on the CPU.
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { chromium } from 'playwright-core';

/** @param {string[]} names */
function findProgram(names) {
  const folders = (process.env.PATH ?? '').split(delimiter);
  const found = names.flatMap((name) => folders.map((folder) => join(folder, name))).find((path) => existsSync(path));
  if (!found) throw new Error(`${names[0]} is not on PATH`);
  return found;
}

export function launchBrowser() {
  return chromium.launch({
    executablePath: findProgram(['chromium', 'chromium-browser', 'google-chrome']),
    args: ['--use-angle=swiftshader', '--enable-unsafe-swiftshader', '--disable-quic'],
  });
}
