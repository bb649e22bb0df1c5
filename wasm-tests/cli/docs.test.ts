import { execFileSync, spawnSync } from 'node:child_process';
import { existsSync, globSync, mkdirSync, readFileSync, renameSync, symlinkSync, writeFileSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { makeChip } from '../support/affy/chip.ts';
import { writeArrayStudy } from '../support/affy/study.ts';
import { folderWith } from '../support/cli.ts';
import { root } from '../support/needs.ts';
import { smallStudy } from '../support/small-study.ts';

const pages = globSync(['README.md', 'docs/*.md', 'public/*.md'], { cwd: root }).map((path) => {
  const text = readFileSync(join(root, path), 'utf8');
  const commands = Array.from(text.matchAll(/^ *(?:npx )?(foldrank [a-z]+(?: .*)?)$/gm), ([, command]) => command);
  return { path, text, commands: commands.filter((command) => !/^foldrank (is|has|ranks|reads) /.test(command)) };
});

const silentGenes = Array.from({ length: 150 }, (_, i) => `silent${i}${'\t0'.repeat(11)}\t${i % 4}`);

/** Files with the names that the manual uses. */
function exampleFiles(text) {
  const study = smallStudy();
  const folder = folderWith({
    ...study,
    'samples.tsv': study['samples.tsv'].replace('age', 'rin'),
    'counts.tsv': [smallStudy({ counts: true })['matrix.tsv'], ...silentGenes].join('\n'),
  });
  ['u95a_rma_12v12', 'liver_rma', 'lung_rma', 'liver_mas5'].forEach((set, i) => {
    mkdirSync(join(folder, 'sets', set), { recursive: true });
    for (const [name, content] of Object.entries(smallStudy({ pairs: 2 + i }))) {
      writeFileSync(join(folder, 'sets', set, name), content);
    }
  });
  if (text.includes('--cdf')) {
    const { cdf, sheet } = writeArrayStudy(join(folder, 'arrays'), makeChip({ name: 'HG-U133A' }), 4);
    writeFileSync(join(folder, 'HG-U133A.cdf.gz'), gzipSync(readFileSync(cdf)));
    renameSync(sheet, join(folder, 'samples.tsv'));
    execFileSync('tar', ['cf', 'GSE1_RAW.tar', '--exclude=*.CDF', 'arrays'], { cwd: folder });
  }
  if (text.includes('public/ovarian')) symlinkSync(join(root, 'public'), join(folder, 'public'));
  symlinkSync(join(root, 'dist/cli.js'), join(folder, 'foldrank'));
  return folder;
}

describe.each(pages)('$path', ({ path, text, commands }) => {
  test('links only to files and scripts that exist', () => {
    const links = Array.from(text.matchAll(/\]\((?!https?:|#)([^)#]+)/g), ([, link]) =>
      join(root, dirname(path), link),
    );
    expect(links.filter((link) => !existsSync(link))).toEqual([]);
    const { scripts } = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8'));
    expect(Object.keys(scripts)).toEqual(
      expect.arrayContaining(Array.from(text.matchAll(/npm run (\w+)/g), ([, name]) => name)),
    );
  });

  if (commands.length > 0) {
    test('gives commands that run', () => {
      const cwd = exampleFiles(text);
      const env = { ...process.env, PATH: cwd + delimiter + process.env.PATH };
      for (const command of commands) {
        const { status, stderr } = spawnSync(command, { shell: true, cwd, env, encoding: 'utf8' });
        expect(status, `${command}\n${stderr}`).toBe(0);
      }
    });
  }
});
