// meshoptimizer's own decoder, as src/shell/web/worker_codecs.cpp calls it. web/jobs.js puts it before the worker's script.
import { MeshoptDecoder } from 'meshoptimizer/decoder';

/**
 * @param {Uint8Array} bytes
 * @param {number} count
 * @param {number} stride
 * @param {string} mode
 * @param {string} filter
 */
function decode(bytes, count, stride, mode, filter) {
  const decoded = new Uint8Array(count * stride);
  try {
    MeshoptDecoder.decodeGltfBuffer(decoded, count, stride, bytes, mode, filter);
    return decoded;
  } catch {
    return undefined;
  }
}

(self.decoders ??= {}).meshopt = MeshoptDecoder.ready.then(() => decode);
