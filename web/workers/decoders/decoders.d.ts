// What the decoders' scripts and the worker's share, and the parts of Draco's package, which has no types.

declare var decoders: Record<string, Promise<Function>> | undefined;
/** What src/shell/web/worker_codecs.cpp calls. */
declare var decode: (decoder: string, ...rest: unknown[]) => unknown;

declare module 'draco3dgltf/draco_decoder_gltf_nodejs.js' {
  const create: import('../../types.js').CreateModule<any>;
  export default create;
}

declare module 'draco3dgltf/draco_decoder_gltf.wasm' {
  const bytes: Uint8Array<ArrayBuffer>;
  export default bytes;
}
