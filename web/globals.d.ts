// What web/build/site.js puts into the scripts.

/** Whether this is the page that `pinhole publish` fills in. */
declare const STANDALONE: boolean;
/** The site's files by their plain names. The real ones hold a hash of their bytes. */
declare const ASSETS: Record<string, string>;
/** The built-in steps, as a link names them, whose first frame needs no more than the module's second part. */
declare const EARLY_STEPS: string[];
declare const RELEASE: string;

declare module 'app-module' {
  const create: import('./types.js').CreateModule<import('./types.js').AppModule>;
  export default create;
}

declare module 'worker-module' {
  const create: import('./types.js').CreateModule<import('./types.js').WorkerModule>;
  export default create;
}

interface Window {
  launchQueue?: { setConsumer(consumer: (launch: { files: FileSystemFileHandle[] }) => void): void };
}

interface Navigator {
  deviceMemory?: number;
}
