// Headless Chromium, and a server of the tests' own files. CHROMIUM names the browser.
import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { extname } from 'node:path';
import { chromium } from 'playwright-core';

const root = new URL('../../../', import.meta.url);
const types = { '.html': 'text/html', '.js': 'text/javascript', '.wasm': 'application/wasm' };

async function serve(request, response) {
  const { pathname } = new URL(request.url, root);
  try {
    const content = await readFile(new URL(`.${pathname}`, root));
    response.writeHead(200, { 'Content-Type': types[extname(pathname)] ?? 'text/plain' });
    response.end(content);
  } catch {
    response.writeHead(404).end();
  }
}

export async function openBrowser() {
  const browser = await chromium.launch({
    executablePath: process.env.CHROMIUM,
    args: ['--enable-unsafe-swiftshader'],
  });
  const server = createServer(serve).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const page = await browser.newPage({ viewport: { width: 640, height: 400 } });
  const errors = [];
  page.on('pageerror', (error) => errors.push(error.stack));
  return {
    errors,
    /** Takes a path from the root, or a whole address. */
    async visit(path) {
      await page.goto(new URL(path, `http://127.0.0.1:${server.address().port}`).href);
      return page;
    },
    async close() {
      await browser.close();
      server.close();
    },
  };
}
