import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { after, test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import { openBrowser } from './browser.js';

const here = (name) => fileURLToPath(new URL(name, import.meta.url));
const address = new URL(import.meta.resolve('throng/throng.wasm'));
const code = readFileSync(address);
const { version } = JSON.parse(readFileSync(new URL(import.meta.resolve('throng/package.json'))));

const { visit, errors, close } = await openBrowser();
after(close);

const bundle = async (contents, options) =>
  build({
    stdin: { contents, resolveDir: here('.') },
    bundle: true,
    logLevel: 'error',
    ...options,
  });

const whole = await bundle("export * from 'throng';", { format: 'esm', write: false });
let copies = 0;
/** A copy of the package that has not been initialised. */
const fresh = () =>
  import(`data:text/javascript,${encodeURIComponent(whole.outputFiles[0].text)}//${copies++}`);

test('init takes bytes, a module, an address, a path, a response or a promise', async () => {
  const sources = [code, new WebAssembly.Module(code), address, fileURLToPath(address)];
  for (const source of [...sources, new Response(code), Promise.resolve(code)]) {
    const throng = await fresh();
    await Promise.all([throng.init(source), throng.init(source)]);
    assert.equal(throng.version(), version);
  }
});

test('a call before init is refused, and a failed init can be tried again', async () => {
  const throng = await fresh();
  assert.throws(() => throng.NavMesh.read(code), { code: 'notInitialised' });
  await assert.rejects(throng.init(7), { code: 'invalidArgument' });
  await assert.rejects(throng.init(code.subarray(0, 999)), { code: 'file' });
  await assert.rejects(throng.init(code.subarray(0, 8)), { message: /another module/ });
  await assert.rejects(throng.init(here('none.wasm')), { code: 'file', message: /none\.wasm/ });
  await assert.rejects(throng.init(new Response('', { status: 404 })), { message: /404/ });
  await throng.init(code);
  assert.equal(throng.version(), version);
});

test('when the memory runs out in the core, that breaks one crowd and nothing else', async () => {
  const { Crowd, NavMesh, init } = await fresh();
  await init(code);
  const mesh = NavMesh.fromTriangles({ vertices: [0, 0, 0, 0, 0, 20, 20, 0, 0] });
  const [crowd, other] = [new Crowd(mesh), new Crowd(mesh)];
  // While this list is copied, its room takes all but 32 MB, and yet is never touched.
  const hoard = {
    length: (2 ** 31 - 2 ** 25) / 8,
    get 0() {
      return crowd.addMany(new Float32Array(3 * 100000));
    },
  };
  assert.throws(() => other.moveMany(hoard, []), { code: 'outOfMemory', message: /ran out/ });
  assert.throws(() => crowd.step(0), { code: 'outOfMemory', message: /only be destroyed/ });
  crowd.destroy();
  assert.equal(other.addMany(new Float32Array(3 * 100000)).length, 100000);
});

const game = `
  import { Crowd, NavMesh, init } from 'throng';
  import wasm from 'throng/throng.wasm';
  window.result = init(wasm).then(() => {
    using mesh = NavMesh.fromTriangles({ vertices: [0, 0, 0, 0, 0, 20, 20, 0, 0] });
    using crowd = new Crowd(mesh);
    const agent = crowd.add([1, 0, 1]);
    crowd.moveTo(agent, [3, 0, 3]);
    for (let tick = 0; tick < 90; tick++) crowd.step(1 / 30);
    return [crowd, crowd.agent(agent).state];
  }).then(([crowd, state]) => [crowd.isDestroyed, state]);`;

test('a bundle runs in Chromium, with the module as a file beside it', async () => {
  const options = { format: 'esm', target: 'es2022', minify: true, loader: { '.wasm': 'file' } };
  await bundle(game, { ...options, outfile: here('out/game.js') });
  writeFileSync(here('out/game.html'), '<script type="module" src="game.js"></script>');
  const page = await visit('bindings/npm/tests/out/game.html');
  assert.deepEqual(await page.evaluate(() => window.result), [true, 'arrived']);
});

test('one HTML file with the module in it runs from the disk', async () => {
  const { outputFiles } = await bundle(game, { write: false, loader: { '.wasm': 'binary' } });
  writeFileSync(here('single.html'), `<script>${outputFiles[0].text}</script>`);
  const page = await visit(new URL('single.html', import.meta.url));
  assert.deepEqual(await page.evaluate(() => window.result), [true, 'arrived']);
});

test('the three.js example moves its instances with no bundler, and answers a click', async () => {
  const page = await visit('examples/three/index.html');
  await page.getByText('Click a street').waitFor();
  // Nothing else in this part of the picture moves.
  const streets = () => page.screenshot({ clip: { x: 200, y: 150, width: 240, height: 150 } });
  assert.notDeepEqual(await streets(), await streets());
  await page.mouse.click(320, 200);
  await page.getByText('375 are called').waitFor();
  assert.deepEqual(errors, []);
});

test("the package's README links to no file that is not installed", () => {
  const readme = new URL('README.md', import.meta.resolve('throng/package.json'));
  assert.doesNotMatch(readFileSync(readme, 'utf8'), /\]\((?!https:)/);
});
