import { execFileSync } from 'node:child_process';
import { readFileSync, realpathSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { folderWith } from '../support/cli.ts';
import { root } from '../support/needs.ts';
import { smallStudy } from '../support/small-study.ts';

/** The example of the library's manual, which must run and must pass the type checker. */
const example = /```js\n(.*?)```/s.exec(readFileSync(join(root, 'docs/library.md'), 'utf8'))[1];

const mistake = `import { openSession } from 'foldrank';
// @ts-expect-error The settings are typed.
await (await openSession()).analyse([], { comparison: { pair: 1 } });
// @ts-expect-error So are the results.
(await (await (await openSession()).analyse([])).scores('wad')).ranks;
`;

test('the packed package installs elsewhere, with a working command, page and typed library', () => {
  const folder = folderWith({
    ...smallStudy(),
    'package.json': '{ "type": "module" }',
    'example.js': example,
    'example.ts': example,
    'mistake.ts': mistake,
  });
  const run = (command, ...args) =>
    execFileSync(command, args, { cwd: folder, encoding: 'utf8', stdio: 'pipe' }).trim();
  const pack = (path) => run('npm', 'pack', '--ignore-scripts', '--silent', path);
  // Its one dependency is packed too, so that the test needs no network.
  run('npm', 'install', '--offline', pack(root), pack(realpathSync(join(root, 'node_modules/zod'))));

  const foldrank = join(folder, 'node_modules/.bin/foldrank');
  expect(run(foldrank, 'rank', 'matrix.tsv', '--samples', 'samples.tsv').split('\n')).toHaveLength(401);
  expect(() => run(foldrank, 'sets', 'matrix.tsv', 'samples.tsv')).toThrow('None of the 4,383 genes of Hallmark');
  expect(readFileSync(run(foldrank, 'page'), 'utf8')).toContain('Content-Security-Policy');
  expect(run('node', 'example.js')).toMatch(/paired by patient.*gene\d+.*AUC/s);
  run(join(root, 'node_modules/.bin/tsc'), '--noEmit', '--strict', '--module', 'nodenext', 'example.ts', 'mistake.ts');
});
