import { execFileSync, spawnSync } from 'node:child_process';
import { mkdirSync, readFileSync, renameSync, symlinkSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { makeChip } from '../support/affy/chip.ts';
import { writeArrayStudy } from '../support/affy/study.ts';
import { folderWith } from '../support/cli.ts';
import { PAGES } from '../support/manual.ts';
import { root } from '../support/needs.ts';
import { smallStudy } from '../support/small-study.ts';

/** The `foldrank` lines of a page's fenced and indented code. */
function commandsIn(text) {
  const code = text.match(/^```sh\n[^`]*```|^ {4}foldrank .*/gm) ?? [];
  return code.flatMap((block) => block.match(/foldrank [a-z].*/g) ?? []);
}

const silentGenes = Array.from({ length: 150 }, (_, i) => `silent${i}${'\t0'.repeat(11)}\t${i % 4}`);

/** Files with the names that these commands use. */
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
  if (text.includes('--time')) {
    const cohort = smallStudy({ pairs: 20 });
    const followUp = (row, i) =>
      i === 0
        ? 'sample\tOS_MONTHS\tOS_STATUS\tage\tstage'
        : [
            row.split('\t')[0],
            1 + ((i * 17) % 41),
            i % 4 ? 'dead' : 'alive',
            40 + ((i * 7) % 31),
            i % 2 ? 'I' : 'II',
          ].join('\t');
    const sheet = cohort['samples.tsv'].trim().split('\n').map(followUp).join('\n');
    for (const name of ['study', 'new-samples']) {
      mkdirSync(join(folder, name));
      writeFileSync(join(folder, name, 'matrix.tsv'), cohort['matrix.tsv']);
      writeFileSync(join(folder, name, 'samples.tsv'), sheet);
    }
  }
  if (text.includes('public/ovarian')) symlinkSync(join(root, 'public'), join(folder, 'public'));
  symlinkSync(join(root, 'dist/cli.js'), join(folder, 'foldrank'));
  return folder;
}

const examples = PAGES.map((page) => ({ ...page, commands: commandsIn(page.text) }));

test.each(examples.filter(({ commands }) => commands.length > 0))('the commands of $path run', ({ commands }) => {
  const cwd = exampleFiles(commands.join());
  const env = { ...process.env, PATH: cwd + delimiter + process.env.PATH };
  for (const command of commands) {
    const { status, stderr } = spawnSync(command, { shell: true, cwd, env, encoding: 'utf8' });
    expect(status, `${command}\n${stderr}`).toBe(0);
  }
});
