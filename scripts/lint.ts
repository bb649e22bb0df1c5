import { execFileSync } from 'node:child_process';
import { globSync } from 'node:fs';
import { configureNative } from './core.ts';
import { checkCycles } from './cycles.ts';
import { run } from './run.ts';

const cppFiles = (): string[] => globSync('cpp/**/*.{cpp,hpp}');

export function format(): void {
  run('clang-format', '-i', ...cppFiles());
  run('biome', 'check', '--write');
}

/** The quick checks. They need the WASM build, whose types the TypeScript imports. */
export function check(): void {
  run('clang-format', '--dry-run', '--Werror', ...cppFiles());
  run('biome', 'check', '--error-on-warnings');
  checkCycles();
  run('tsc');
  run('actionlint');
}

/** Runs clang-tidy on the .cpp files whose path starts with one of the prefixes, or on all. */
export function tidy(prefixes: string[]): void {
  const sources = globSync('cpp/**/*.cpp').filter(
    (path) => prefixes.length === 0 || prefixes.some((prefix) => path.startsWith(prefix)),
  );
  const bindings = sources.filter((path) => path.startsWith('cpp/bindings/'));
  const native = sources.filter((path) => !bindings.includes(path));
  configureNative();
  if (native.length > 0) run('run-clang-tidy', '-quiet', '-p', 'build/native', ...native);
  if (bindings.length === 0) return;
  // clang-tidy cannot read em++ commands from a compilation database, so the flags are spelled out.
  const emscripten = execFileSync('em++', ['--cflags'], { encoding: 'utf8' }).trim().split(/\s+/);
  const includes = ['-Icpp', `-idirafter${process.env.CONDA_PREFIX}/include`];
  run('clang-tidy', '--quiet', ...bindings, '--', ...emscripten, '-std=c++20', ...includes);
}
