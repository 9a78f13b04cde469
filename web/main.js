// Starts the application, and connects it to the page.
import { Address } from './address.js';
import { keepOffline, publishedLesson } from './assets.js';
import { createContext, measureScreen, setTheme, watchScreen } from './display.js';
import { canvas, element, framed, setText, showNotice } from './dom.js';
import { FileStore } from './file-store.js';
import { prepareWorker } from './jobs.js';
import { Locks } from './locks.js';
import { ModuleLoader } from './module.js';
import { Page } from './page.js';
import { listenToPointers } from './pointer.js';
import { keepForReload, takeKept } from './reload.js';
import { listenToDrops } from './transfers.js';

/** A longer link holds edited shaders, or more changes than the first parts of the module are likely to cover. */
const fewChangesCharacters = 300;

/**
 * The system's theme is taken whenever it differs from the one last seen. In between, the user's choice holds.
 * @param {Page} page
 */
function followSystemTheme(page) {
  const query = matchMedia('(prefers-color-scheme: light)');
  const follow = () => {
    const seen = `/state/system-is-${query.matches ? 'light' : 'dark'}`;
    if (page.files.info(seen)) return;
    page.files.remove(`/state/system-is-${query.matches ? 'dark' : 'light'}`);
    page.files.write(seen, '');
    page.app.setLight(query.matches);
    page.wake();
  };
  query.addEventListener('change', follow);
  follow();
}

/** @param {Page} page */
function listen(page) {
  const { app, frames, keyboard } = page;
  const act = (/** @type {Parameters<typeof app.act>[0]} */ action) => {
    app.act(action);
    page.wake();
  };
  watchScreen(() => frames.resize());
  listenToPointers(
    (event) => page.send(event),
    keyboard,
    () => {
      if (!frames.running) return;
      frames.catchUp();
      keyboard.follow(app.typing() ?? false, true);
    },
  );
  listenToDrops(
    (chosen) => page.choose(0, chosen),
    (error) => page.say(error),
  );
  for (const id of /** @type {const} */ (['previous', 'next', 'restore']))
    element(id, HTMLElement).onclick = () => act(id);
  document.addEventListener('fullscreenchange', () => document.fullscreenElement || act('stopPresenting'));
  canvas.addEventListener('webglcontextlost', (event) => {
    event.preventDefault(); // This asks for a new one.
    app.dropGraphics();
    showNotice(
      'The browser has taken the graphics away. If they do not come back, reload the page: your work is kept.',
    );
  });
  canvas.addEventListener('webglcontextrestored', () => {
    showNotice('');
    app.newContext();
    page.wake();
  });
}

/**
 * Keeps the rest of the page in step with the canvas.
 * @param {Page} page
 * @param {Address} address
 */
function mirror({ app, files, frames, keyboard }, address) {
  /** @type {boolean | undefined} */
  let light;
  let shown = false;
  frames.onFrame = () => {
    const typing = app.typing();
    if (typing !== undefined) keyboard.follow(typing, false);
    const status = app.status();
    if (frames.running) address.follow(status);
    if (light !== status.light) setTheme((light = status.light));
    // The first frame with all that the address names; the benchmark waits for it.
    if (!shown && !status.opens) shown = window.dispatchEvent(new Event('shown'));
  };
  // Numbers in a caption change with every frame of a drag, and are read out once it is over.
  const narrate = () => {
    const status = app.status();
    element('step', HTMLElement).hidden = status.step < 0;
    for (const id of /** @type {const} */ (['title', 'caption', 'answer', 'messages'])) setText(id, status[id]);
    if (!status.opens) files.keep();
  };
  frames.onIdle = narrate;
}

/**
 * The last of the module's parts that the first frame waits for.
 * @param {boolean} newVisitor Any other may have preferences or work to bring back, and has all the parts already.
 */
function lastPartFor(newVisitor) {
  // Code that is missed after all is waited for, and a frame may share its thread with the page around it.
  if (!newVisitor || framed) return 'rest';
  if (!location.hash) return 'app';
  const parts = new URLSearchParams(location.hash.slice(1));
  const early = EARLY_STEPS.includes(`lesson=${parts.get('lesson')}&step=${parts.get('step') ?? 1}`);
  return early && location.hash.length <= fewChangesCharacters ? 'steps' : 'rest';
}

async function start() {
  const shown = new Promise((resolve) => window.addEventListener('shown', resolve));
  const files = new FileStore();
  const locks = new Locks();
  const screen = measureScreen();
  const loader = new ModuleLoader();
  // A figure in course notes is always as its link says, and remembers nothing.
  const remembered = screen.bare ? undefined : Promise.all([files.open(), locks.open()]);
  const needed = lastPartFor(files.isEmpty());
  loader.fetch(needed);
  const readsFiles = publishedLesson || /[#&]open=/.test(location.hash);
  if (readsFiles) prepareWorker().catch(() => {}); // The job itself will say what has failed.
  const gl = createContext();
  if (!gl) {
    showNotice(
      'Pinhole draws with WebGL 2, which this browser does not have or has switched off. ' +
        'A current Chrome, Edge, Firefox or Safari has it.',
    );
    return;
  }
  const module = await loader.instantiate();
  await loader.link(needed);
  await remembered;
  module.GL.makeContextCurrent(module.GL.registerContext(gl, { majorVersion: 2 }));

  const ownFile = publishedLesson ? files.addPublished(new Blob([publishedLesson])) : '';
  const kept = takeKept(files, locks);
  const page = new Page(module, gl, screen, files, locks);
  const { app } = page;
  const address = new Address(app, () => page.wake());
  app.newContext();
  followSystemTheme(page);
  const resumed = kept?.snapshot && app.resume(kept.snapshot, kept.unsaved);
  if (!resumed) app.start(kept?.fragment ?? location.hash.slice(1), ownFile);
  listen(page);
  mirror(page, address);
  if (!framed) canvas.focus();
  if (page.jobs.size > 0) await new Promise((resolve) => setTimeout(resolve)); // They start before the first frame.
  page.frames.draw();
  Object.assign(window, { pinhole: page }); // For the tests and the benchmark.
  await loader.link('rest');
  address.follow(app.status()); // Before any input has changed what it names.
  if (files.persistent) keepForReload(page, address);
  page.run();
  // Only now, so that its downloads take nothing from those that the user is waiting for.
  shown.then(() => setTimeout(keepOffline, 500));
}

/** @param {Error} error */
function sayWhyNotStarted(error) {
  if (error instanceof WebAssembly.CompileError || error instanceof ReferenceError)
    showNotice('This browser is too old for Pinhole. A current Chrome, Edge, Firefox or Safari runs it.');
  else if (STANDALONE) showNotice(`Pinhole could not start: ${error.message}`);
  else if (framed && window.origin === 'null')
    showNotice(`Pinhole could not start (${error.message}). Its frame's sandbox needs allow-same-origin.`);
  else showNotice(`Pinhole could not start (${error.message}). Check the connection, and reload the page.`);
}

// Only a slow start is announced, since drawing the words would delay a quick one.
const loading = element('loading', HTMLElement);
setTimeout(() => (loading.hidden = false), 1000);
start()
  .catch(sayWhyNotStarted)
  .finally(() => loading.remove());
