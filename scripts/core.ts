// Builds the C++ core: to WebAssembly for the product, and natively with sanitizers for its tests.
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { run } from './run.ts';

export function configure(folder: string, launcher: string[], ...definitions: string[]): void {
  if (existsSync(`${folder}/build.ninja`)) return;
  const [command = 'cmake', ...args] = [...launcher, 'cmake'];
  run(command, ...args, '-G', 'Ninja', '-B', folder, `-DTOOLCHAIN=${process.env.CONDA_PREFIX}`, ...definitions);
}

export function configureNative(): void {
  configure('build/native', [], '-DCMAKE_CXX_COMPILER=clang++');
}

/** Leaves core.js and core.wasm, with their types and the table of methods, in build/wasm. */
export async function buildWasm(): Promise<void> {
  configure('build/wasm', ['emcmake']);
  run('cmake', '--build', 'build/wasm', '--', '--quiet');
  await describeCore();
}

/** Writes, beside core.wasm, what the core says of itself. */
export async function describeCore(): Promise<void> {
  const { loadCore } = await import('../web/engine/base/core.ts');
  const core = await loadCore(await WebAssembly.compile(readFileSync('build/wasm/core.wasm')));
  writeFileSync(
    'build/wasm/core.d.ts',
    `${core.typeDeclarations()}export default function createModule(options: {
  instantiateWasm(imports: WebAssembly.Imports, done: (instance: WebAssembly.Instance) => void): void;
}): Promise<Record<string, unknown>>;\n`,
  );
  // The page's own thread has no core, so the table of methods is also written out as data.
  const table = {
    methods: core.methodTable(),
    survivalMethods: core.survivalMethods(),
    sharedTerms: core.sharedTerms(),
  };
  writeFileSync('build/wasm/methods.js', `export default ${JSON.stringify(table)};\n`);
  writeFileSync(
    'build/wasm/methods.d.ts',
    `import type { FormulaTerm, MethodInfo } from './core.js';
declare const table: { methods: MethodInfo[]; survivalMethods: MethodInfo[]; sharedTerms: FormulaTerm[] };
export default table;\n`,
  );
}

/** Runs the GoogleTest programs of the named folders of cpp/tests, or of all. */
export function testNative(folders: string[]): void {
  configureNative();
  run(
    'cmake',
    '--build',
    'build/native',
    ...folders.flatMap((folder) => ['--target', `test_${folder}`]),
    '--',
    '--quiet',
  );
  const filter = folders.length > 0 ? ['-R', `^(${folders.join('|')})$`] : [];
  run('ctest', '--test-dir', 'build/native', '--output-on-failure', '--no-tests=error', '-j', '2', ...filter);
}
