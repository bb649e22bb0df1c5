// Builds dist/index.html: the whole page in one file that works from file:// and can make no request.

import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { sort } from 'd3-array';
import { gzipSync } from 'fflate';
import subsetFont from 'subset-font';
import { defineConfig, type Plugin } from 'vite';
import { viteSingleFile } from 'vite-plugin-singlefile';
import { toBase85 } from '../web/page/base85.ts';
import { PDF_CHARACTERS } from '../web/page/plot/pdf-characters.ts';
import { licenceNotices, notePackages } from './licences.ts';

const root = resolve(import.meta.dirname, '..');

/** In base 85, by the ids of their elements. */
const embedded = new Map<string, string>();

/** A module that gives the id under which `web/page/embedded.ts` finds these bytes. */
function embedding(path: string, bytes: Uint8Array): string {
  const id = path.split(/[/\\]/).slice(-2).join('/');
  embedded.set(id, toBase85(bytes));
  return `export default "${id}"`;
}

const compressed = (bytes: Uint8Array): Uint8Array => gzipSync(bytes, { level: 9, mtime: 0 });

/** `import id from './file?embedded'` embeds the file, and `?gzip-embedded` compresses it first. */
const embeddedFiles = (): Plugin => ({
  name: 'embedded-files',
  enforce: 'pre',
  load(id) {
    const [, path, gzip] = /^(.*)\?(gzip-)?embedded$/.exec(id) ?? [];
    if (!path) return null;
    const bytes = readFileSync(path);
    return { code: embedding(path, gzip ? compressed(bytes) : bytes), moduleType: 'js' };
  },
});

/** `?worker&inline&packed` embeds a worker's script, compressed, in place of making its constructor. */
const packedWorker = (): Plugin => ({
  name: 'packed-worker',
  enforce: 'pre',
  transform: {
    filter: { id: /\?worker&inline&packed$/ },
    handler(code, id) {
      const script = /^const jsContent = ("[^\n]*");\n/.exec(code)?.[1];
      if (!script) return this.error('Vite no longer inlines a worker as this expects');
      return embedding(id.replace(/\?.*/, ''), compressed(Buffer.from(JSON.parse(script))));
    },
  },
});

/** `?pdf-font` gives a font with only the characters that a PDF may hold. */
const pdfFonts = (): Plugin => ({
  name: 'pdf-fonts',
  enforce: 'pre',
  // jsPDF asks for these in order to print HTML, which the page never does.
  resolveId: {
    filter: { id: /^(html2canvas|dompurify|canvg)$/ },
    handler: () => resolve(root, 'scripts/unused.ts'),
  },
  load: {
    filter: { id: /\?pdf-font$/ },
    async handler(id) {
      const characters = Array.from({ length: 0x2300 }, (_, code) => String.fromCharCode(code));
      const kept = characters.filter((character) => PDF_CHARACTERS.test(character)).join('');
      const font = await subsetFont(readFileSync(id.replace('?pdf-font', '')), kept, {
        targetFormat: 'sfnt',
        noLayoutClosure: true,
        noHinting: true,
      });
      return { code: `export default "${font.toString('base64')}"`, moduleType: 'js' };
    },
  },
});

/** The core is handed its module already compiled; left alone, its glue would make Vite embed a second copy. */
const glueWithoutUrl = (): Plugin => ({
  name: 'glue-without-url',
  enforce: 'pre',
  transform: (code, id) =>
    id.endsWith('/build/wasm/core.js')
      ? code.replace(/new URL\(['"]core\.wasm['"], import\.meta\.url\)\.href/, '""').replaceAll('import.meta.url', '""')
      : null,
});

const zipInPlace = (): Plugin => ({
  name: 'zip-in-place',
  enforce: 'pre',
  resolveId: (id, importer) =>
    id === 'fflate' && importer?.includes('-excel-file/') ? resolve(root, 'web/page/worker/zip-in-place.ts') : null,
});

function policyFor(html: string): string {
  const hashes = Array.from(
    html.matchAll(/<script[^>]*>(.*?)<\/script>/gs),
    ([, script = '']) => `'sha256-${createHash('sha256').update(script).digest('base64')}'`,
  );
  return [
    "default-src 'none'",
    "connect-src 'none'",
    `script-src ${hashes.join(' ')} 'wasm-unsafe-eval'`,
    'worker-src blob:',
    "style-src 'unsafe-inline'",
    'img-src blob: data:',
    "base-uri 'none'",
    "form-action 'none'",
  ].join('; ');
}

/** A script of this type is never run, so the policy need not name it. */
const dataBlocks = (): string =>
  sort(embedded, ([id]) => id)
    .map(([id, text]) => `<script type="text/plain" id="${id}">${text}</script>`)
    .join('\n');

/** Fills in the licences, the files and the policy. It runs after the script is inlined, since the policy names it by its hash. */
const finishPage = (): Plugin => ({
  name: 'finish-page',
  enforce: 'post',
  generateBundle: {
    order: 'post',
    handler(_, bundle) {
      const page = bundle['index.html'];
      if (page?.type !== 'asset') return this.error('The page was not built');
      const html = String(page.source).replace('THIRD_PARTY_LICENCES', licenceNotices);
      page.source = html
        .replace('CONTENT_SECURITY_POLICY', policyFor(html))
        .replace('<template id="embedded"></template>', dataBlocks);
      console.log(`${createHash('sha256').update(page.source).digest('hex')}  dist/index.html`);
    },
  },
});

export default defineConfig({
  root: resolve(root, 'web/page'),
  publicDir: false,
  logLevel: process.argv.includes('preview') ? 'info' : 'warn',
  plugins: [
    embeddedFiles(),
    packedWorker(),
    pdfFonts(),
    glueWithoutUrl(),
    notePackages(),
    viteSingleFile(),
    finishPage(),
  ],
  // Chromium refuses module workers on a page opened from file://.
  worker: { format: 'iife', plugins: () => [glueWithoutUrl(), zipInPlace(), notePackages()] },
  // index.html turns older browsers away, and the README names these.
  build: {
    target: ['chrome111', 'firefox121', 'safari16.4'],
    outDir: resolve(root, 'dist'),
    emptyOutDir: false,
    modulePreload: false,
    reportCompressedSize: false,
  },
});
