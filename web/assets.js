// The site's own files, which lie beside the page or, in a published page, inside it.

/** The lesson inside a published page. */
export const publishedLesson = STANDALONE ? document.getElementById('lesson')?.textContent : undefined;

/** A published page as it came, with a place for another lesson. */
const ownTemplate = STANDALONE ? templateOfThisPage() : '';

function templateOfThisPage() {
  const page = /** @type {HTMLElement} */ (document.documentElement.cloneNode(true));
  // In parts, so that the page holds the whole marker only once.
  page.querySelector('#lesson')?.replaceChildren(['', 'PINHOLE_LESSON', ''].join('@'));
  return `<!DOCTYPE html>\n${page.outerHTML}`;
}

/**
 * @param {string} name A name in the site's folder, without its hash.
 * @returns {Promise<Response>}
 */
export async function fetchAsset(name) {
  if (STANDALONE) {
    if (name === 'standalone.html') return new Response(ownTemplate);
    const packed = await fetch(`data:;base64,${document.getElementById(name)?.textContent}`);
    return new Response(packed.body?.pipeThrough(new DecompressionStream('gzip')));
  }
  // WebKit answers only such a request from the page's preload. A sandboxed frame could not read that answer.
  const options = /** @type {const} */ ({ mode: 'no-cors', credentials: 'include' });
  const response = await fetch(ASSETS[name] ?? name, window.origin === 'null' ? {} : options);
  if (!response.ok) throw new Error(`the server answers ${response.status} for ${name}`);
  return response;
}

/** @param {string} name */
export async function compileAsset(name) {
  const response = await fetchAsset(name);
  const headers = { 'Content-Type': 'application/wasm' };
  // A browser keeps the compiled code only of a response that came with this type, which not every host sends.
  const typed = response.headers.get('Content-Type') === headers['Content-Type'];
  return WebAssembly.compileStreaming(typed ? response : new Response(response.body, { headers }));
}

/** The hosted files that this visit has read. @type {Set<string>} */
export const hostedFiles = new Set();

/** Has the site kept for use with no network. */
export async function keepOffline() {
  if (STANDALONE) return;
  try {
    const { serviceWorker } = navigator;
    if (!serviceWorker.controller) {
      // On a first visit these were read before the service worker was there to see them.
      serviceWorker.oncontrollerchange = () => hostedFiles.forEach((url) => fetch(url).catch(() => {}));
    }
    await serviceWorker.register('service-worker.js');
  } catch {
    // A site without HTTPS, or a sandboxed frame, works online only.
  }
}
