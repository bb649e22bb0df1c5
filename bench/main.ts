// `npm run bench`: foldrank and R side by side on the same generated files. See docs/performance.md.

import { execFileSync } from 'node:child_process';
import { availableParallelism, cpus, totalmem } from 'node:os';
import { Command, Option } from 'commander';
import { formatCount } from '../web/engine/base/text.ts';
import { type Case, SECTIONS } from './cases.ts';
import { USERS_NODE } from './measure.ts';
import { formatRow, HEADER } from './rows.ts';
import { generateStudy, inTemporaryFolder, type Kind, SIZES, type Size } from './studies.ts';

const names = [...SECTIONS].flatMap(([section, cases]) => [section, ...cases.map(({ name }) => name)]);
const options = new Command('npm run bench --')
  .addOption(new Option('--case <names...>', 'only these cases or sections').choices(names))
  .addOption(new Option('--size <names...>', 'only studies of these sizes').choices(Object.keys(SIZES)))
  .option('--keep <folder>', 'keep the generated studies (3 GB) here, and use any that it holds')
  .option('--processor-time', 'count user and system time, for a busy machine; the page is still timed by the clock')
  .parse()
  .opts<{ case?: string[]; size?: Size[]; keep?: string; processorTime?: boolean }>();

// The processes that do the measuring inherit it.
if (options.processorTime) process.env.BENCH_PROCESSOR_TIME = 'yes';

function setting(): string {
  const version = (program: string) => /[\d.]+/.exec(execFileSync(program, ['--version'], { encoding: 'utf8' }));
  const memory = Math.round(totalmem() / 2 ** 30);
  const hardware = `${availableParallelism()} cores of ${cpus()[0]?.model}, ${memory} GB`;
  return `${hardware}; Node ${process.versions.node}, and ${version(USERS_NODE)} for commands; R ${version('R')}, Chromium ${version('chromium')}.`;
}

async function run(chosen: Case, folder: string): Promise<void> {
  if ('about' in chosen) {
    if (options.size) return;
    const rows = await ('measureIn' in chosen ? chosen.measureIn(folder) : chosen.measure());
    for (const row of rows) console.log(formatRow(row, chosen.about));
    return;
  }
  for (const name of chosen.studies) {
    const [size, kind] = name.split('-') as [Size, Kind];
    if (options.size && !options.size.includes(size)) continue;
    const about = `${SIZES[size].map(formatCount).join(' × ')}${kind === 'plain' ? '' : `, ${kind}`}`;
    for (const row of await chosen.measure(generateStudy(folder, size, kind), name)) console.log(formatRow(row, about));
  }
}

async function runAll(folder: string): Promise<void> {
  console.log(`${setting()} † marks a time extrapolated from part of the work.`);
  for (const [section, cases] of SECTIONS) {
    const chosen = cases.filter(({ name }) => options.case?.some((wanted) => [section, name].includes(wanted)) ?? true);
    if (chosen.length > 0) console.log(`\n## ${section}\n\n${HEADER}`);
    for (const each of chosen) await run(each, folder);
  }
}

// Exiting, unlike dying of the signal, removes the generated files.
process.on('SIGINT', () => process.exit(130));
await (options.keep ? runAll(options.keep) : inTemporaryFolder(runAll));
