import { expect, test } from 'vitest';
import { folderCycles } from '../../scripts/cycles.ts';

const cycles = (sources) => folderCycles(new Map(Object.entries(sources)));

test('finds a cycle of three folders, through different files and a sub-folder', () => {
  const sources = {
    'web/a/one.ts': "import type {\n  B,\n} from '../b/deep/one.ts';",
    'web/b/two.ts': "await import('../c/one.ts');",
  };
  expect(cycles(sources)).toEqual([]);
  expect(cycles({ ...sources, 'web/c/two.ts': "export * from '../a/two.ts';" })).toEqual([
    [
      'web/a/one.ts imports web/b/deep/one.ts',
      'web/b/two.ts imports web/c/one.ts',
      'web/c/two.ts imports web/a/two.ts',
    ],
  ]);
});

test('reads C++, and lets a folder and its own sub-folder use each other', () => {
  expect(cycles({ 'cpp/a/x.cpp': '#include "b/y.hpp"', 'cpp/b/z.hpp': '#include "a/x.hpp"' })).toHaveLength(1);
  expect(cycles({ 'web/a/x.ts': "import './b/y.ts';", 'web/a/b/y.ts': "import '../x.ts';" })).toEqual([]);
});
