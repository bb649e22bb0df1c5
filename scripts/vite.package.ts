// Bundles the command line and the library with all that they import, so the package needs nothing to run.
// zod is a dependency only because the library's types refer to it.
import { resolve } from 'node:path';
import { type BuildEnvironmentOptions, defineConfig, type EnvironmentOptions, type Plugin } from 'vite';

const BUILT_IN = '\0built-in:';
/** Modules of which the program uses only functions, so that even their loading can wait for a call. */
const ONLY_CALLED = ['node:crypto', 'node:fs/promises', 'node:os', 'node:stream/promises'];

/**
 * Importing one of Node's modules loads all that it could export, which takes longer than reading a small study.
 * This way, each part is loaded when it is first used.
 */
const lazyBuiltIns: Plugin = {
  name: 'lazy-built-ins',
  enforce: 'pre',
  resolveId(id, importer) {
    // Commander wants it only for commands that are programs of their own.
    if (id === 'node:child_process' && importer?.includes('/commander/')) return resolve('scripts/unused.ts');
    // The bundler's own helpers need node:module.
    return id.startsWith('node:') && id !== 'node:module' ? `${BUILT_IN}${id}.js` : undefined;
  },
  load(id) {
    if (!id.startsWith(BUILT_IN)) return undefined;
    const name = id.slice(BUILT_IN.length, -'.js'.length);
    const module = `process.getBuiltinModule('${name}')`;
    if (!ONLY_CALLED.includes(name)) return `module.exports = ${module};`;
    return Object.entries(process.getBuiltinModule(name) ?? {})
      .flatMap(([key, value]) =>
        typeof value === 'function' ? `export const ${key} = (...args) => ${module}.${key}(...args);` : [],
      )
      .join('\n');
  },
};

type Bundling = NonNullable<BuildEnvironmentOptions['rolldownOptions']>;

const bundle = (outDir: string, input: Record<string, string>, output: Bundling['output']): EnvironmentOptions => ({
  consumer: 'server',
  resolve: { noExternal: true },
  build: {
    target: 'node20',
    outDir,
    emptyOutDir: false,
    rolldownOptions: {
      input: { ...input, 'pool-worker': 'web/node/pool-worker.ts' },
      output: {
        comments: { legal: true, jsdoc: false, annotation: false },
        // Names and lines are kept, for stack traces. Plain ASCII is the quickest to load.
        minify: { compress: false, mangle: false, codegen: { removeWhitespace: false, asciiOnly: true } },
        ...output,
      },
    },
  },
});

const environments = {
  library: bundle(
    'dist',
    { cli: 'web/cli/start.ts', index: 'web/node/index.ts' },
    { chunkFileNames: 'shared-[name].js' },
  ),
  // CommonJS, since only a script's compiled code can be kept once it has run: see web/cli/code-cache.ts.
  program: bundle(
    'dist/program',
    { main: 'web/cli/main.ts', compiled: 'web/node/compiled.ts' },
    { format: 'cjs', entryFileNames: '[name].cjs', chunkFileNames: 'shared-[name].cjs', dynamicImportInCjs: false },
  ),
};

export default defineConfig({
  publicDir: false,
  logLevel: 'warn',
  plugins: [lazyBuiltIns],
  environments,
  builder: {
    async buildApp(builder) {
      for (const [name, each] of Object.entries(builder.environments))
        if (name in environments) await builder.build(each);
    },
  },
});
