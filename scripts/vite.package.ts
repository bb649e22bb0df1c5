// Bundles the command line and the library with all that they import, so the package needs nothing to run.
// zod is a dependency only because the library's types refer to it.
import { defineConfig, type Plugin } from 'vite';

const BUILT_IN = '\0built-in:';

/**
 * Importing one of Node's modules loads all that it could export, which takes longer than reading a small study.
 * This way, each part is loaded when it is first used.
 */
const lazyBuiltIns: Plugin = {
  name: 'lazy-built-ins',
  enforce: 'pre',
  // The bundler's own helpers need node:module.
  resolveId: (id) => (id.startsWith('node:') && id !== 'node:module' ? `${BUILT_IN}${id}.cjs` : undefined),
  load: (id) =>
    id.startsWith(BUILT_IN)
      ? `module.exports = process.getBuiltinModule('${id.slice(BUILT_IN.length, -'.cjs'.length)}');`
      : undefined,
};

export default defineConfig({
  publicDir: false,
  logLevel: 'warn',
  plugins: [lazyBuiltIns],
  ssr: { noExternal: true },
  build: {
    ssr: true,
    target: 'node20',
    emptyOutDir: false,
    rolldownOptions: {
      input: { cli: 'web/cli/start.ts', index: 'web/node/index.ts', 'pool-worker': 'web/node/pool-worker.ts' },
      // Names and lines are kept, for stack traces.
      output: { chunkFileNames: 'shared-[name].js', comments: { legal: true, jsdoc: false, annotation: false } },
    },
  },
});
