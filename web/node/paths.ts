import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';

// The package finds itself by name, so these hold for the sources and for the bundle alike.
const root = dirname(createRequire(import.meta.url).resolve('foldrank/package.json'));

export const pagePath: string = join(root, 'dist', 'index.html');
export const wasmPath: string = join(root, 'build', 'wasm', 'core.wasm');
export const builtInPath = (name: string): string => join(root, 'public', 'genes', `${name}.json.gz`);
