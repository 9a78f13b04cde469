// Draco's own decoder, as src/shell/web/worker_codecs.cpp calls it. web/jobs.js puts it before the worker's script.
import createDraco from 'draco3dgltf/draco_decoder_gltf_nodejs.js';
import wasm from 'draco3dgltf/draco_decoder_gltf.wasm';

(self.decoders ??= {}).draco = createDraco({
  instantiateWasm: (imports, done) => done(new WebAssembly.Instance(new WebAssembly.Module(wasm), imports)),
}).then((draco) => {
  /** Draco's type and its size, by glTF's number. @type {Record<number, [number, number]>} */
  const types = {
    5120: [draco.DT_INT8, 1],
    5121: [draco.DT_UINT8, 1],
    5122: [draco.DT_INT16, 2],
    5123: [draco.DT_UINT16, 2],
    5125: [draco.DT_UINT32, 4],
    5126: [draco.DT_FLOAT32, 4],
  };

  /**
   * @param {number} size
   * @param {(address: number) => boolean} fill
   * @returns {Uint8Array | undefined}
   */
  const take = (size, fill) => {
    const address = draco._malloc(size);
    const bytes = address && fill(address) ? draco.HEAPU8.slice(address, address + size) : undefined;
    draco._free(address);
    return bytes;
  };

  /**
   * Gives the indices' bytes, and then each attribute's.
   * @param {Uint8Array} bytes
   * @param {{id: number, componentType: number, components: number}[]} wanted
   */
  return (bytes, wanted) => {
    const [decoder, mesh] = [new draco.Decoder(), new draco.Mesh()];
    try {
      if (!decoder.DecodeArrayToMesh(bytes, bytes.length, mesh).ok()) return undefined;
      const indexBytes = 12 * mesh.num_faces();
      const parts = [take(indexBytes, (address) => decoder.GetTrianglesUInt32Array(mesh, indexBytes, address))];
      for (const { id, componentType, components } of wanted) {
        const attribute = decoder.GetAttributeByUniqueId(mesh, id);
        if (!draco.getPointer(attribute) || !types[componentType]) return undefined;
        const [type, width] = types[componentType];
        const size = mesh.num_points() * components * width;
        parts.push(take(size, (to) => decoder.GetAttributeDataArrayForAllPoints(mesh, attribute, type, size, to)));
      }
      return parts.includes(undefined) ? undefined : parts;
    } finally {
      draco.destroy(mesh);
      draco.destroy(decoder);
    }
  };
});
