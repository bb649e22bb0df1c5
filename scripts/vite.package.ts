// Bundles the command line and the library with all that they import, so the package needs nothing to run.
// zod is a dependency only because the library's types refer to it.
import { defineConfig } from 'vite';

export default defineConfig({
  publicDir: false,
  logLevel: 'warn',
  ssr: { noExternal: true },
  build: {
    ssr: true,
    target: 'node20',
    emptyOutDir: false,
    rolldownOptions: {
      input: { cli: 'web/cli/start.ts', index: 'web/node/index.ts', 'pool-worker': 'web/node/pool-worker.ts' },
      output: { chunkFileNames: 'shared-[name].js' },
    },
  },
});
