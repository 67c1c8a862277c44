// The one instance of the module. Views of its memory never leave this package, since they are
// emptied whenever it grows.
import type { Exports } from './generated/exports.js';

export interface Module extends Exports {
  memory: WebAssembly.Memory;
  _initialize(): void;
  drawer_address(): number;
  sight_test_address(): number;
}

export let wasm: Module;
export let view: DataView;
export let bytes: Uint8Array;

export function renewViews(): void {
  view = new DataView(wasm.memory.buffer);
  bytes = new Uint8Array(wasm.memory.buffer);
}

export function start(instance: WebAssembly.Instance): void {
  wasm = instance.exports as unknown as Module;
  renewViews();
  wasm._initialize();
}

export function readWord(at: number): number {
  return view.getUint32(at, true);
}

export function writeWord(at: number, word: number): void {
  view.setUint32(at, word, true);
}

const decoder = new TextDecoder('utf-8', { ignoreBOM: true });

export function readText(at: number): string {
  return decoder.decode(bytes.subarray(at, bytes.indexOf(0, at)));
}
