// Loads the module, and gives it the little that it needs of a system.
import { callbacks } from './callbacks.js';
import { ThrongError, refuseValue } from './error.js';
import { asBytes } from './lists.js';
import { bytes, readWord, renewViews, start, view, writeWord } from './memory.js';
import type { Bytes } from './values.js';

/**
 * throng.wasm as its bytes, its address (a string or a `URL`), a `Response` or a compiled
 * `WebAssembly.Module`, or as a promise of one. Those classes are not named here, so that a project
 * needs no types of the DOM.
 */
export type WasmSource = Bytes | string | object;

interface NodeProcess {
  getBuiltinModule?(name: 'node:fs/promises'): { readFile(file: URL | string): Promise<Bytes> };
}

const nanosecondsPerMillisecond = 1e6;

const system = {
  clock_time_get(_clock: number, _precision: bigint, place: number): number {
    const nanoseconds = Math.round(performance.now() * nanosecondsPerMillisecond);
    view.setBigUint64(place, BigInt(nanoseconds), true);
    return 0;
  },
  /** The core prints only its last words. */
  fd_write(_file: number, pieces: number, count: number, written: number): number {
    const text = Array.from({ length: count }, (_, index) => {
      const at = readWord(pieces + 8 * index);
      return [...bytes.subarray(at, at + readWord(pieces + 8 * index + 4))];
    }).flat();
    console.error(new TextDecoder().decode(Uint8Array.from(text)));
    writeWord(written, text.length);
    return 0;
  },
  fd_close: () => 0,
  fd_seek: () => 0,
};

const imports = {
  env: { emscripten_notify_memory_growth: renewViews },
  throng: callbacks,
  wasi_snapshot_preview1: system,
};

/** Node's `fetch` reads no files. Its modules are not imported, since a bundler would seek them. */
function download(address: URL | string): Promise<Bytes | Response> {
  const { process } = globalThis as { process?: NodeProcess };
  const files = process?.getBuiltinModule?.('node:fs/promises');
  const text = String(address);
  if (files && text.startsWith('file:')) return files.readFile(new URL(text));
  return files && !/^[a-z]{2,}:/i.test(text) ? files.readFile(text) : fetch(text);
}

async function compile(given: unknown): Promise<WebAssembly.Module> {
  const source: unknown = await given;
  if (source instanceof WebAssembly.Module) return source as WebAssembly.Module;
  if (typeof source === 'string' || source instanceof URL) return compile(download(source));
  const code = asBytes(source);
  if (code) return WebAssembly.compile(code as Uint8Array<ArrayBuffer>);
  if (!(source instanceof Response)) {
    refuseValue('source', 'bytes, an address, a Response or a WebAssembly.Module', source);
  }
  if (!source.ok) throw new Error(`${source.url} answers with status ${source.status}`);
  const canStream = source.headers.get('Content-Type') === 'application/wasm';
  return canStream ? WebAssembly.compileStreaming(source) : compile(source.arrayBuffer());
}

async function load(source: WasmSource | undefined): Promise<void> {
  try {
    const module = await compile(source ?? new URL('./throng.wasm', import.meta.url));
    if (!WebAssembly.Module.exports(module).some(({ name }) => name === 'throng_version')) {
      throw new Error('this is another module');
    }
    start(await WebAssembly.instantiate(module, imports));
  } catch (cause) {
    if (cause instanceof ThrongError) throw cause;
    throw new ThrongError('file', `throng.wasm cannot be loaded: ${String(cause)}`, { cause });
  }
}

let loading: Promise<void> | undefined;

/**
 * Loads the WebAssembly module, by default from beside this file. Await it before any other call.
 * Once it has succeeded, further calls do nothing.
 */
export function init(source?: WasmSource): Promise<void> {
  loading ??= load(source).catch((error: unknown) => {
    loading = undefined;
    throw error;
  });
  return loading;
}

/** Bytes that the module has taken. It reuses what has been destroyed, but never gives it back. */
export function memorySize(): number {
  return bytes?.length ?? 0;
}
