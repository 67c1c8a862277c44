// esbuild gives the module's bytes.
declare module 'throng/throng.wasm' {
  const bytes: Uint8Array;
  export default bytes;
}
