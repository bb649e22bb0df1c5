// What a column of the sample sheet is, as far as its heading tells.

/** The heading's words, be it written "seq_batch", "SeqBatch" or "Seq. batch #". */
export const wordsOf = (heading: string): string =>
  heading
    .replace(/([a-z])([A-Z])/g, '$1 $2')
    .toLowerCase()
    .replace(/[^\p{L}\d]+/gu, ' ')
    .trim();

const ID =
  'id|ids|no|nr|num|number|nummer|code|name|label|index|ref|alias|accession|identifier|barcode|uuid|key|submitter|' +
  'study|anon[a-z]*|ch1|\\d';

/** A test for any of these words in a heading. */
function naming(words: string): (heading: string) => boolean {
  const pattern = new RegExp(`(?<![a-z])(${words})(s|id|no|number)?(?![a-z])`, 'i');
  return (heading) => pattern.test(heading) || pattern.test(wordsOf(heading));
}

/** A test for a heading that ends in one of these words: "TCGA patient ID" names a patient, and "patient sex" does not. */
function endingIn(words: string): (heading: string) => boolean {
  const pattern = new RegExp(`(^| )(${words})s?( ?(${ID}))*$`);
  return (heading) => pattern.test(wordsOf(heading)) || pattern.test(wordsOf(heading.toLowerCase()));
}

const ANIMALS = 'animal|mouse|mice|rat|pig|dog|monkey|macaque|rabbit|cow|calf|sheep|horse|plant';
export const namesAnimal = endingIn(ANIMALS);

/** From the widest unit to the narrowest. */
const SUBJECTS = [
  'patient|pat|pt|subject|subj|usubj|donor|individual|indiv|participant|person|volunteer|proband|pair|case|' +
    `patienten|paciente|paziente|pid|mrn|${ANIMALS}`,
  'specimen|tumou?r ?id|biopsy ?id|biospecimen',
].map(endingIn);

/** "Age of patient" tells of a subject without naming one, and "pT" is a tumour's stage. */
const namesNoSubject = (heading: string): boolean =>
  /(?<![a-z])pT(?![a-zA-Z])/.test(heading) || /(?<!(id|code|name)) of |(read|base) pairs?$/.test(wordsOf(heading));

/** 0 for a patient or animal, 1 for a specimen, and −1 for a heading that names neither. */
export const subjectRank = (heading: string): number =>
  namesNoSubject(heading) ? -1 : SUBJECTS.findIndex((names) => names(heading));

/** These are numbered afresh in each group, so they tell only which samples of a group are repeats. */
export const namesBioReplicate = endingIn('bio(l|logical)? ?rep(licate)?');

/** A block of an experiment, or a block of tissue: only its pattern tells which. */
export const namesBlock = endingIn('block');

const namesBatch = naming(
  'site|lab|sentrix|(tmt.?)?plex|seqrun|libprep|laboratory|centre|center|hospital|institution|plate|run|lane|lot|kit|chip|slide|block|' +
    'cartridge|(code|probe).?set|flow.?cell|scanner|sequencer|instrument|date|operator|technician|cohort|experiment|' +
    '(seq|sequencing|library|prep|extraction|processing|hyb|hybridi[sz]ation|scan).?(day|round|pool|prep|method|protocol)',
);
/** A site in the body, a date in the patient's life, the record's own history, or what the study is about. */
const namesNoBatch = naming(
  'tumou?r|primary|biopsy|metasta[a-z]*|anatom[a-z]*|body|organ|disease|lesion|resection|tissue.?site|birth|death|' +
    'diagnosis|follow.?up|surgery|relapse|recurrence|progression|visit|last|submission|update|contact|type|status|' +
    'cancer|skin|injection|infection|origin|germinal|mutation|binding|antibody|stay|days|value|distance|heart|nerve|' +
    'c.?kit|treatment|diagnostic|experiment.?group',
);
const namesQuality = naming(
  'rin|rine|rqn|rqi|rqs|dv.?[12]00|pmi|post.?mortem.?(interval|delay)|rna.?(integrity|quality)|' +
    '(block|ffpe|tissue|sample|specimen|archive|storage).?age|age.?of.?(the.?)?(block|sample|tissue|specimen)|' +
    '(storage|fixation|archival|isch[a]?emi[ac]).?(time|duration|years?|months?|days?|hours?)|(years?|months?).?(in.?storage|stored)|' +
    '(block|ffpe|archive).?year|year.?of.?(the.?)?block|rinscore|smrin|dv200pct',
);
const [namesIntegrity, namesLongShare] = [naming('rin|rine|rqn|rqi|rinscore|smrin'), naming('dv.?[12]00|dv200pct')];

/** Of a measure of RNA that runs from 0. */
export const topOfScale = (heading: string): number | undefined =>
  namesIntegrity(heading) ? 10 : namesLongShare(heading) ? 100 : undefined;

const namesQuantity = naming('age|bmi|weight|height|purity|percent|pct|concentration|yield|duration');
const namesBands = naming('group|band|class|category|cat|bin|code');

/** "block_age" and "patient weight" measure something about a block or a patient, and do not say which it is. */
export const soundsLikeMeasurement = (heading: string): boolean =>
  (namesQuality(heading) || namesQuantity(heading)) && !namesBands(heading);

export const soundsLikeBatch = (heading: string): boolean =>
  /batch/i.test(heading) || (namesBatch(heading) && !namesNoBatch(heading) && !soundsLikeMeasurement(heading));

/** It tells how the samples were kept or measured, and nothing of their biology. */
export const soundsTechnical = (heading: string): boolean => soundsLikeBatch(heading) || namesQuality(heading);

/** What an instrument or a pipeline reports of its own work. */
const namesReadout = naming('fovs?|fields.?of.?view|binding.?density|stage.?position|reads|library.?size|q30');

export const soundsLikeNuisance = (heading: string): boolean => subjectRank(heading) >= 0 || soundsTechnical(heading);

/** Nobody asks what changes with it. */
export const soundsLikeNoQuestion = (heading: string): boolean => soundsLikeNuisance(heading) || namesReadout(heading);

export const soundsLikeSex = naming('sex|gender');
export const namesGenotype = naming('genotype|strain');
const namesTrait = naming('age|bmi|smoking|smoker|race|ethnicity|ancestry');

/** Studies often allow for these, but they may as well be part of what is studied. */
export const soundsBiological = (heading: string): boolean =>
  (soundsLikeSex(heading) || namesTrait(heading)) && !soundsTechnical(heading);

export const soundsLikeTime = naming('time|time.?point|hour|hr|minute|min|day|week|month|visit');
export const namesProbeSet = naming('probe.?set');
export const namesCartridge = naming('cartridge');
export const namesReplicate = endingIn('(bio|tech)?rep|replicate');
export const namesIdentifier = endingIn('[a-z]?id|identifier|code|barcode|sample|source|tumou?r|biopsy|cell ?line');
export const namesLane = endingIn('lane');
export const namesTitle = naming('title|name|sample|label|file|description|source');
export const namesRemark = naming('comment|note|remark');
