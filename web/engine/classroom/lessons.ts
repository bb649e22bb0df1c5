// Each lesson is a claim of one of the papers, and trials that bear it out or defeat it. No figure is written here.
import { NAMED } from '../methods/table.ts';
import type { Simulation } from '../simulate/settings.ts';

/** A method's AUC, or its standardised partial area up to a false positive rate of 0.01, in per cent. */
export type Figures = (method: string) => number;

export interface Trial {
  title: string;
  /** What is about to be run, and what to look for. */
  question: string;
  data: Partial<Simulation> | 'goldenSpike';
  methods: string[];
  measure: 'auc' | 'spa01';
  verdict: 'holds' | 'fails';
  /** All that the finding asserts. The page shows the finding only if this is so. */
  isBorneOut(of: Figures): boolean;
  finding(of: (method: string) => string): string;
}

export interface Lesson {
  id: string;
  title: string;
  claim: string;
  source: string;
  trials: Trial[];
  moral: string;
}

const WAD_PAPER = 'Kadota, Nakai and Shimizu (2008)';
const DFC_PAPER = 'Farztdinov and McDyer (2012)';

const SPIKE_IN = { noise: 'mas5', samples: 3, biological: 0, effect: 1, brightness: 0.7 } as const;
const SUBTLE = { ...SPIKE_IN, effect: 0.5, brightness: 0.5 };
const PATIENTS = { noise: 'rma', biological: 0.2, brightness: 0 } as const;
const FFPE = { noise: 'mas5', samples: 4, effect: 1.5, biological: 0.1, brightness: 0.5, degradation: 0.6 } as const;

const brightness: Lesson = {
  id: 'brightness',
  title: 'Are strong signals better signals?',
  claim: 'Weighting the log fold change (AD) by brightness, as WAD does, ranks the true features higher.',
  source: WAD_PAPER,
  trials: [
    {
      title: 'Bright true features',
      question: 'Simulate a spike-in study whose true features tend to be bright. Does the weight help?',
      data: SPIKE_IN,
      methods: [NAMED.wad, NAMED.ad],
      measure: 'auc',
      verdict: 'holds',
      isBorneOut: (of) => of(NAMED.wad) > of(NAMED.ad) + 3,
      finding: (of) =>
        `WAD’s AUC is ${of(NAMED.wad)} and AD’s is ${of(NAMED.ad)}. The weight sinks the dim features, whose large fold changes are mostly noise.`,
    },
    {
      title: 'Golden Spike',
      question: 'Now a real benchmark. Add w, the weight alone, which never compares the groups. How should it do?',
      data: 'goldenSpike',
      methods: [NAMED.wad, NAMED.ad, NAMED.w, NAMED.modt],
      measure: 'auc',
      verdict: 'fails',
      isBorneOut: (of) => of(NAMED.w) > of(NAMED.wad) && of(NAMED.wad) > Math.max(of(NAMED.ad), of(NAMED.modt)),
      finding: (of) =>
        `WAD (${of(NAMED.wad)}) beats AD (${of(NAMED.ad)}) and modT (${of(NAMED.modt)}), but brightness alone scores ${of(NAMED.w)}. The spikes are bright, so this win says more about the benchmark than about WAD.`,
    },
    {
      title: 'Dim true features',
      question: 'Repeat the first study, but let the true features tend to be dim.',
      data: { ...SPIKE_IN, brightness: -0.5 },
      methods: [NAMED.wad, NAMED.ad, NAMED.w],
      measure: 'auc',
      verdict: 'fails',
      isBorneOut: (of) => of(NAMED.wad) < of(NAMED.ad) - 3 && of(NAMED.w) < 50,
      finding: (of) =>
        `WAD falls to ${of(NAMED.wad)}, behind AD at ${of(NAMED.ad)}. Brightness alone scores ${of(NAMED.w)}, which is worse than guessing.`,
    },
  ],
  moral:
    'The weight is a bet on where the true features lie. Before you trust a benchmark, see what brightness alone scores on it.',
};

const preprocessing: Lesson = {
  id: 'preprocessing',
  title: 'Fold change or t statistic?',
  claim:
    'After MAS5, a t statistic ranks better than the plain fold change. After RMA, the fold change is as good or better.',
  source: WAD_PAPER,
  trials: [
    {
      title: 'MAS5-like noise',
      question: 'Dim features are far noisier than bright ones. Which ranking suffers?',
      data: SUBTLE,
      methods: [NAMED.ad, NAMED.modt],
      measure: 'auc',
      verdict: 'holds',
      isBorneOut: (of) => of(NAMED.modt) > of(NAMED.ad) + 5,
      finding: (of) =>
        `modT’s AUC is ${of(NAMED.modt)} and AD’s only ${of(NAMED.ad)}, since AD takes noise for change.`,
    },
    {
      title: 'RMA-like noise',
      question: 'Keep the same true effects, but make the noise small and nearly even.',
      data: { ...SUBTLE, noise: 'rma' },
      methods: [NAMED.ad, NAMED.modt],
      measure: 'auc',
      verdict: 'holds',
      isBorneOut: (of) => Math.abs(of(NAMED.modt) - of(NAMED.ad)) < 1,
      finding: (of) => `The gap has closed: AD has ${of(NAMED.ad)} and modT ${of(NAMED.modt)}.`,
    },
    {
      title: 'The top of the list',
      question: 'Stay with RMA, add variation between patients, and judge only the features that you could follow up.',
      data: { ...PATIENTS, samples: 8, effect: 0.6 },
      methods: [NAMED.ad, NAMED.modt],
      measure: 'spa01',
      verdict: 'fails',
      isBorneOut: (of) => of(NAMED.modt) > of(NAMED.ad) + 5,
      finding: (of) =>
        `Up to 1 false positive in 100, modT finds on average ${of(NAMED.modt)} of the true features and AD ${of(NAMED.ad)}. The noisiest features still crowd the top of AD’s list.`,
    },
  ],
  moral:
    'Dividing by the noise pays when features differ in their noise. An AUC can hide what happens at the top of the list.',
};

const variances: Lesson = {
  id: 'variances',
  title: 'Can a tiny variance fool t?',
  claim:
    'The ordinary t statistic promotes features whose variance is small by chance, so moderating the variances ranks better.',
  source: 'both papers',
  trials: [
    {
      title: 'Two samples a group',
      question: 'Each variance rests on two degrees of freedom. Watch the left of the curves.',
      data: { ...PATIENTS, samples: 2, effect: 1 },
      methods: [NAMED.t, NAMED.modt],
      measure: 'spa01',
      verdict: 'holds',
      isBorneOut: (of) => of(NAMED.modt) > 2 * of(NAMED.t),
      finding: (of) =>
        `Up to 1 false positive in 100, t finds on average ${of(NAMED.t)} of the true features and modT ${of(NAMED.modt)}.`,
    },
    {
      title: 'Twenty samples a group',
      question: 'Use ten times the samples, and smaller effects so that the task stays hard.',
      data: { ...PATIENTS, samples: 20, effect: 0.25 },
      methods: [NAMED.t, NAMED.modt],
      measure: 'spa01',
      verdict: 'fails',
      isBorneOut: (of) => Math.abs(of(NAMED.modt) - of(NAMED.t)) < 4,
      finding: (of) =>
        `t finds ${of(NAMED.t)} and modT ${of(NAMED.modt)}. A well-estimated variance has little to borrow.`,
    },
    {
      title: 'The wrong neighbours',
      question: 'Under MAS5-like noise, bright features really do vary little. Should they borrow from dim ones?',
      data: SUBTLE,
      methods: [NAMED.t, NAMED.modt, NAMED.ibmt],
      measure: 'spa01',
      verdict: 'fails',
      isBorneOut: (of) => of(NAMED.modt) < of(NAMED.t) && of(NAMED.ibmt) > of(NAMED.t) + 10,
      finding: (of) =>
        `modT (${of(NAMED.modt)}) is now worse than t (${of(NAMED.t)}). ibmT, which borrows only from features of like brightness, finds ${of(NAMED.ibmt)}.`,
    },
  ],
  moral: 'Borrow variance when samples are few, and borrow it from features that are alike.',
};

const degraded: Lesson = {
  id: 'degraded',
  title: 'Does DFC help with degraded samples?',
  claim:
    'At the top of the list, DFC finds more than the t and shrinkage t tests, and it does not rely on true features being bright.',
  source: DFC_PAPER,
  trials: [
    {
      title: 'A small, degraded study',
      question: 'Lower the intensities, add noise and compress the fold changes: a cartoon of FFPE.',
      data: FFPE,
      methods: [NAMED.t, NAMED.shrinkt, NAMED.dfc],
      measure: 'spa01',
      verdict: 'holds',
      isBorneOut: (of) => of(NAMED.dfc) > Math.max(of(NAMED.t), of(NAMED.shrinkt)) + 3,
      finding: (of) =>
        `Up to 1 false positive in 100, DFC finds on average ${of(NAMED.dfc)} of the true features, t ${of(NAMED.t)} and shrinkT ${of(NAMED.shrinkt)}.`,
    },
    {
      title: 'Dim true features',
      question: 'Move the true features to the dim end, and judge the whole ranking against WAD’s.',
      data: { ...FFPE, brightness: -0.5 },
      methods: [NAMED.wad, NAMED.dfc],
      measure: 'auc',
      verdict: 'holds',
      isBorneOut: (of) => of(NAMED.dfc) > of(NAMED.wad) + 5,
      finding: (of) => `DFC’s AUC is ${of(NAMED.dfc)}, while WAD’s is ${of(NAMED.wad)}.`,
    },
    {
      title: 'A large study',
      question: 'Return to the first study, with forty samples a group and smaller effects.',
      data: { ...FFPE, samples: 40, effect: 0.4 },
      methods: [NAMED.t, NAMED.shrinkt, NAMED.dfc],
      measure: 'spa01',
      verdict: 'fails',
      isBorneOut: (of) => of(NAMED.dfc) < Math.min(of(NAMED.t), of(NAMED.shrinkt)) + 1,
      finding: (of) =>
        `The gain has gone: DFC finds ${of(NAMED.dfc)}, t ${of(NAMED.t)} and shrinkT ${of(NAMED.shrinkt)}.`,
    },
  ],
  moral:
    'Here DFC gains when samples are few, and not when they are many. A cartoon cannot say which method suits real FFPE data, and the paper’s own test sets were fresh frozen.',
};

export const LESSONS = [brightness, preprocessing, variances, degraded] as const;
