// Takes the page through all that it offers. A view or a section added later is covered without a word here.
import { range } from 'd3-array';
import { CDF_WRITERS } from './affy/cdf.ts';
import { CEL_WRITERS } from './affy/cel.ts';
import { makeArray, makeChip } from './affy/chip.ts';
import { filesOfSets, sixSets } from './bench-sets.ts';
import { cohortFiles, madeCohort } from './follow-up.ts';
import { genes, NAMES } from './named-genes.ts';
import { matrix, SAMPLES, sheet, TRUE_IDS } from './page-studies.ts';
import { madeUpValues, studyFolder } from './several-studies.ts';
import { smallStudy } from './small-study.ts';

export const names = (app, selector) =>
  app.page.$$eval(selector, (elements) => elements.map((element) => (element.ariaLabel ?? element.textContent).trim()));

/** The controls that start whatever waits to be asked for. Each is used wherever it is on offer. */
const STARTERS = [
  'Compare preprocessings',
  'Drag a threshold',
  'Permute samT',
  'Permute RP',
  'Add the open study',
  'Run step 2',
  'Shuffle the labels',
  'Build a signature',
];

async function openDisclosures(app) {
  await app.page.$$eval('details:not([open]) > summary, .button[aria-expanded=false]', (toggles) => {
    for (const toggle of toggles) toggle.click();
  });
  await app.idle();
}

/** Starts and unfolds everything on the screen, and gives the starters that it used. */
async function unfold(app) {
  const offered = await names(app, '.view button:enabled, .view label:has(:enabled:not(:checked))');
  const starters = STARTERS.filter((name) => offered.includes(name));
  for (const name of starters) await app.click(name);
  await openDisclosures(app);
  await openDisclosures(app);
  return starters;
}

async function visitView(app, view, inspect) {
  await app.click(view);
  const used = await unfold(app);
  await inspect(view);
  for (const section of await names(app, '.tabs label:not(:has(:checked))')) {
    await app.click(section);
    used.push(...(await unfold(app)));
    await inspect(`${view}, ${section}`);
  }
  return used;
}

/** Calls `inspect` with the name of each screen, once everything on it is drawn. Gives the starters that it used. */
export async function visitViews(app, inspect, except = []) {
  const views = [...(await names(app, '.sidebar nav button:only-child')), 'About'].filter(
    (view) => !except.includes(view),
  );
  const used = [];
  for (const view of views) used.push(...(await visitView(app, view, inspect)));
  return used;
}

function arrayFiles() {
  const chip = makeChip();
  return [
    ...range(SAMPLES.length).map((i) => ({
      name: `${SAMPLES[i]}.CEL`,
      content: CEL_WRITERS.binary(chip, makeArray(chip, i)),
    })),
    { name: `${chip.name}.CDF`, content: CDF_WRITERS.text(chip) },
  ];
}

const asFiles = (texts) => Object.entries(texts).map(([name, content]) => ({ name, content }));

/** The screens that stay empty, or are not offered, without known genes, follow-up, a third group or a second study. */
async function visitSpecialViews(app, inspect) {
  const open = async (files) => {
    await app.click('Close the study');
    await app.drop(...files);
  };
  await open(asFiles(smallStudy({ ids: genes.map(NAMES.symbols) })));
  await visitView(app, 'Pathways', inspect);

  await open(asFiles(cohortFiles(madeCohort())));
  for (const view of ['Ranking', 'Survival', 'Build']) await visitView(app, view, inspect);

  await open([matrix(), sheet({ group: (i) => ['control', 'x', 'y'][i % 3] })]);
  await app.click('Compare every pair');
  await visitView(app, 'All comparisons', inspect);

  await open(studyFolder('mine', madeUpValues(1)));
  await app.click('Replication');
  await app.drop(...studyFolder('theirs', madeUpValues(2)));
  await visitView(app, 'Replication', inspect);
}

/** As `visitViews`, from the first screen, with a matrix, many data sets, CEL files and special studies in turn. */
export async function tour(app, inspect) {
  await inspect('first screen');
  await app.drop(...filesOfSets(sixSets()));
  await app.click('foldrank: first screen');
  await app.drop(matrix(), sheet({ group: (i) => (i < 4 ? 'normal' : 'tumour'), batch: (i) => `run ${i % 2}` }), {
    name: 'true.txt',
    content: TRUE_IDS.join('\n'),
  });
  const used = await visitViews(app, inspect);
  await app.drop(...arrayFiles());
  used.push(...(await visitView(app, 'Arrays', inspect)));
  await visitSpecialViews(app, inspect);
  const missed = STARTERS.filter((name) => !used.includes(name));
  if (missed.length > 0) throw new Error(`The tour never met: ${missed.join(', ')}`);
}

/** Saves a file in each format on offer, and every file that has a button of its own. Gives their names. */
export async function saveSome(app) {
  const offered = (await names(app, '.view button:enabled')).filter((name) => name.startsWith('Save '));
  const byKind = new Map(offered.toReversed().map((name) => [name.split(' as ').at(-1), name]));
  const saved = [];
  for (const button of byKind.values()) saved.push((await app.download(button)).name);
  return saved;
}
