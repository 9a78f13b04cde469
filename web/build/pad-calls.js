// Mends a module for WebKit's interpreter (Safari 26, WebKit bug 299629). That takes an indirect call to be where the
// next instruction is. If that one begins or ends a `try`, an exception from the call reaches the wrong handler, and
// C++ destroys objects that it has not made. A `nop` between the two keeps the call on its own side.
import { execFileSync } from 'node:child_process';

const callAtBoundary = /^ *call_indirect .*\n(?= *(?:try|catch|catch_all|delegate)\b)/gm;

/**
 * @param {string} file
 * @returns {Buffer}
 */
export function withPaddedCalls(file) {
  const options = { maxBuffer: Infinity };
  const text = execFileSync('wasm2wat', ['--enable-exceptions', file], options).toString();
  const input = text.replace(callAtBoundary, '$&nop\n');
  return execFileSync('wat2wasm', ['--enable-exceptions', '--output=-', '-'], { ...options, input });
}
