// An R script that fits the same model with limma, so that the moderated t can be checked independently.
import { strToU8, zipSync } from 'fflate';
import type { Factor } from '#core';
import type { Analysis } from '../analysis/analysis.ts';
import type { Task } from '../base/task.ts';
import { VERSION } from '../base/version.ts';
import { matrixFile } from './tables.ts';

/** An R string in plain ASCII. Users' text reaches the script only through this: never as a name or a comment. */
function literal(text: string): string {
  const escaped = text.replace(/[^ !#-[\]-~]/gu, (letter) =>
    letter === '\0' ? '' : `\\U{${letter.codePointAt(0)?.toString(16)}}`,
  );
  return `"${escaped}"`;
}

function vector(items: string[]): string {
  const lines: string[] = [];
  for (let first = 0; first < items.length; first += 8) lines.push(items.slice(first, first + 8).join(', '));
  return `c(${lines.join(',\n    ')})`;
}

function labels({ codes, levels }: Factor): string {
  return vector(Array.from(codes, (code) => (code < 0 ? 'NA' : literal(levels[code] ?? ''))));
}

/** The sample sheet's columns under names of our own, each with its R expression. */
function terms({ design }: Analysis): [name: string, expression: string][] {
  const numbered = <T>(stem: string, items: T[], write: (item: T) => string) =>
    items.map((item, i): [string, string] => [`${stem}${i + 1}`, write(item)]);
  return [
    ['group', labels(design.group)],
    ...(design.pair ? [['pair', labels(design.pair)] as [string, string]] : []),
    ...numbered('batch', design.batches, labels),
    ...numbered('covariate', design.covariates, ({ values }) =>
      vector(Array.from(values, (value) => (Number.isNaN(value) ? 'NA' : String(value)))),
    ),
  ];
}

const UNPAIRED = `# A sample with no partner stands alone.
samples$pair <- ifelse(is.na(samples$pair), paste("alone", seq_len(nrow(samples))), paste("pair", samples$pair))
`;

const FIT_COUNTS = `counts <- edgeR::calcNormFactors(edgeR::DGEList(values))
fit <- lmFit(call_with(voom, counts[, used], design, span = 0.5, adaptive.span = FALSE), design)`;

function script(analysis: Analysis): string {
  const { comparison, description, prepared, settings } = analysis;
  const columns = terms(analysis);
  return `# Reproduces the moderated t of foldrank ${VERSION} with limma${prepared.counts ? ' and edgeR' : ''}.
# In the folder that holds values.tsv, run: Rscript analysis.R
library(limma)

message(${literal(description.sentence)})
# How values.tsv was made:
writeLines(${vector(['""', ...prepared.description.steps.map(literal)]).replaceAll('", "', '",\n    "')}, stderr())

# One row for each column of values.tsv.
samples <- data.frame(
  name = ${vector(description.samples.map(literal))},
${columns.map(([name, expression]) => `  ${name} = ${expression}`).join(',\n')})
${analysis.design.pair ? UNPAIRED : ''}
table <- read.delim("values.tsv", colClasses = c("character", rep("numeric", nrow(samples))),
                    na.strings = character(), encoding = "UTF-8")
values <- as.matrix(table[-1])
dimnames(values) <- NULL

used <- complete.cases(samples)
samples <- samples[used, ]
a <- ${literal(comparison.a.name)}
b <- ${literal(comparison.b.name)}
samples$group <- factor(samples$group, levels = unique(c(a, b, samples$group)))
terms <- Filter(function(term) length(unique(term)) > 1, samples[-1])
# R would take a covariate with a large offset for a constant, and drop it.
terms[] <- lapply(terms, function(term) if (is.numeric(term)) term - mean(term) else term)
design <- model.matrix(~ ., terms)
# B - A goes last, so that it is the coefficient left NA when a feature's values cannot compare the groups.
design <- cbind(design[, -2, drop = FALSE], difference = design[, 2])

# Later versions of limma have other defaults; this passes only the arguments that the installed one knows.
call_with <- function(f, ...) {
  arguments <- list(...)
  do.call(f, arguments[names(arguments) %in% c("", names(formals(f)))])
}
${prepared.counts ? FIT_COUNTS : 'fit <- lmFit(values[, used], design)'}
fit <- call_with(eBayes, fit, robust = ${settings.options.robust ? 'TRUE' : 'FALSE'}, legacy = TRUE)

top <- topTable(fit, coef = "difference", number = Inf, sort.by = "none", confint = TRUE)
result <- data.frame(id = table[[1]], log2fc = top$logFC, modt_score = top$t, modt_p = top$P.Value,
                     modt_fdr = top$adj.P.Val, modt_low = top$CI.L, modt_high = top$CI.R, modt_b = top$B)
write.table(result[order(-abs(result$modt_score)), ], "limma.tsv", sep = "\\t", row.names = FALSE,
            qmethod = "double", fileEncoding = "UTF-8")
message("Wrote limma.tsv")
`;
}

/** A zip of analysis.R and values.tsv: the prepared log2 values, or for sequencing the filtered counts. */
export async function rScriptArchive(analysis: Analysis, task: Task = {}): Promise<Blob> {
  const table = await matrixFile(analysis, 'counts', task);
  const entries = { 'analysis.R': strToU8(script(analysis)), 'values.tsv': new Uint8Array(await table.arrayBuffer()) };
  return new Blob([zipSync(entries, { level: 1 })], { type: 'application/zip' });
}
