// An option for each correction to how the files are read.
import { type Command, InvalidArgumentError } from 'commander';
import { DELIMITERS } from '../engine/files/text/text-file.ts';
import {
  BLANK_CELLS,
  CLASS_ORDERS,
  COLLAPSE_KEYS,
  COLLAPSE_RULES,
  DECIMAL_MARKS,
  HIDDEN_CELLS,
  ORIENTATIONS,
  PREPROCESSING,
  REPEATS,
  type Reading,
  USES,
  WRITTEN_SCALES,
} from '../engine/plan/reading.ts';
import { asList, asNumber, asPair, choice } from './arguments.ts';

type Renamed = 'uses' | 'matches' | 'annotationColumns' | 'sampleColumns';

export type ReadingOptions = Partial<Omit<Reading, Renamed>> & {
  use?: Reading['uses'];
  match?: Reading['matches'];
  annotationColumn?: string[];
  sampleColumn?: string[];
};

function asUse(text: string, earlier: Reading['uses'] = []): Reading['uses'] {
  const [file, name] = asPair(text);
  const use = USES.find((known) => known === name);
  if (!use) throw new InvalidArgumentError(`The use must be one of ${USES.join(', ')}.`);
  return [...earlier, { file, use }];
}

function asBlanks(text: string, earlier: Reading['blanks'] = []): Reading['blanks'] {
  const [column, name] = asPair(text);
  const are = BLANK_CELLS.find((known) => known === name);
  if (!are) throw new InvalidArgumentError(`Blank cells must be ${BLANK_CELLS.join(' or ')}.`);
  return [...earlier, { column, are }];
}

function asMatch(text: string, earlier: Reading['matches'] = []): Reading['matches'] {
  const [sample, row] = asPair(text);
  return [...earlier, { sample, row }];
}

export function addReadingOptions(command: Command): Command {
  return command
    .addOption(
      choice(
        '--scale <scale>',
        'what the values are; relative is z-scores or log2 ratios, ct is qPCR Ct or ΔCt, log2-counts is log2(count + 1)',
        WRITTEN_SCALES,
      ),
    )
    .addOption(choice('--preprocess <method>', 'how CEL files become a matrix (default: rma)', PREPROCESSING))
    .option('--use <file=use>', `say what a file is: ${USES.join(', ')}`, asUse)
    .option('--join', 'take several tables for one matrix (default: on evidence)')
    .option('--worksheet <name>', 'the worksheet that holds the matrix')
    .addOption(choice('--hidden <cells>', "what becomes of a worksheet's hidden rows and columns", HIDDEN_CELLS))
    .addOption(choice('--delimiter <name>', "what separates the matrix's cells", DELIMITERS))
    .addOption(choice('--decimal <mark>', "the matrix's decimal mark", DECIMAL_MARKS))
    .option('--header-line <line>', "the line of the matrix's header, or 0 for none", asNumber)
    .addOption(choice('--samples-in <direction>', 'where the matrix has its samples', ORIENTATIONS))
    .option('--id-column <column>', "the matrix's column of ids, by heading or number")
    .option('--entrez', 'take ids that are whole numbers for Entrez ids (default: on evidence)')
    .option('--no-entrez', 'do not')
    .option('--no-built-in-symbols', 'leave Ensembl and Entrez ids without symbols')
    .option('--symbol-column <column>', "the matrix's column of symbols")
    .option('--annotation-column <columns>', 'columns of the matrix that are not samples', asList)
    .option('--sample-column <columns>', 'columns of the matrix that are samples after all', asList)
    .option('--missing <texts>', 'further spellings of a missing value', asList)
    .option('--keep-zeros', 'take far-off zeros for measurements')
    .addOption(choice('--collapse <rule>', 'merge features that share an id', COLLAPSE_RULES))
    .addOption(choice('--collapse-by <key>', 'what merged features share (default: id)', COLLAPSE_KEYS))
    .option('--no-sum-transcripts', 'keep transcripts, even where their genes are known')
    .option(
      '--no-length-correction',
      "take Salmon's, kallisto's or RSEM's counts as they are, as 3'-tagged libraries need",
    )
    .addOption(
      choice(
        '--class-order <order>',
        "whether a CLS file's first class is the first sample's, or label 0's",
        CLASS_ORDERS,
      ),
    )
    .option('--keep-contaminants', 'keep the proteins that are marked as contaminants')
    .addOption(choice('--repeats <rule>', 'what to do with qPCR samples of one name on several plates', REPEATS))
    .option('--platform <accession>', 'the platform to read, of a GEO series that has several')
    .option('--sheet-id-column <column>', "the sample sheet's column of sample names")
    .option('--no-tidy-sheet', "take the sheet's merged cells, ids and thousands marks as they are typed")
    .option('--blanks <column=above|missing>', "whether a sheet's blank cells repeat the one above", asBlanks)
    .option('--match <sample=name>', 'join a sample to the row of the sheet that has this name', asMatch)
    .option('--annotation-symbol-column <column>', "the annotation's column of symbols");
}

export function readingFromOptions(options: ReadingOptions): Partial<Reading> {
  return {
    scale: options.scale,
    preprocess: options.preprocess,
    uses: options.use,
    join: options.join,
    worksheet: options.worksheet,
    hidden: options.hidden,
    classOrder: options.classOrder,
    // A negated option is true unless it is given.
    sumTranscripts: options.sumTranscripts && undefined,
    lengthCorrection: options.lengthCorrection && undefined,
    delimiter: options.delimiter,
    decimal: options.decimal,
    headerLine: options.headerLine,
    samplesIn: options.samplesIn,
    idColumn: options.idColumn,
    entrez: options.entrez,
    builtInSymbols: options.builtInSymbols,
    symbolColumn: options.symbolColumn,
    annotationColumns: options.annotationColumn,
    sampleColumns: options.sampleColumn,
    missing: options.missing,
    keepZeros: options.keepZeros,
    collapse: options.collapse ?? (options.collapseBy && 'highest'),
    collapseBy: options.collapseBy,
    keepContaminants: options.keepContaminants,
    repeats: options.repeats,
    platform: options.platform,
    sheetIdColumn: options.sheetIdColumn,
    tidySheet: options.tidySheet && undefined,
    blanks: options.blanks,
    matches: options.match,
    annotationSymbolColumn: options.annotationSymbolColumn,
  };
}
