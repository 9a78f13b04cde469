// A plain static server on 127.0.0.1. Run as a program, it serves the given folder and prints its address.
import { createReadStream, statSync } from 'node:fs';
import { createServer } from 'node:http';
import { extname, join, normalize } from 'node:path';
import { pathToFileURL } from 'node:url';

/** @type {Record<string, string>} */
const types = {
  '.html': 'text/html',
  '.js': 'text/javascript',
  '.json': 'application/json',
  '.png': 'image/png',
  '.svg': 'image/svg+xml',
  '.wasm': 'application/wasm',
  '.webmanifest': 'application/manifest+json',
};

/**
 * @param {string} folder
 * @param {number} port 0 for any.
 * @returns {Promise<{address: string, server: import('node:http').Server}>}
 */
export function serve(folder, port = 0) {
  const server = createServer((request, response) => {
    try {
      const path = decodeURIComponent((request.url ?? '/').replace(/\?.*/, '')).replace(/\/$/, '/index.html');
      const file = join(folder, normalize(`/${path}`));
      const status = statSync(file);
      if (!status.isFile()) throw new Error('not a file');
      response.writeHead(200, { 'Content-Type': types[extname(file)] ?? 'text/plain', 'Content-Length': status.size });
      createReadStream(file)
        .on('error', () => response.destroy())
        .pipe(response);
    } catch {
      response.writeHead(404).end('There is no such file.\n');
    }
  });
  return new Promise((resolve, reject) => {
    server.on('error', reject).listen(port, '127.0.0.1', () => {
      const { port: taken } = /** @type {import('node:net').AddressInfo} */ (server.address());
      resolve({ address: `http://127.0.0.1:${taken}/`, server });
    });
  });
}

if (import.meta.url === pathToFileURL(process.argv[1]).href) {
  // A browser keeps unsaved work by the address, so the usual port is tried first.
  const { address } = await serve(process.argv[2], 8000).catch(() => serve(process.argv[2]));
  console.log(address);
}
