// The files that add the test of gene sets, for the comparison in view, to the R script.
import type { Analysis } from '../analysis/analysis.ts';
import type { SetTestId } from '../analysis/set-settings.ts';
import { delimitedText, type Table } from '../base/table.ts';
import type { Task } from '../base/task.ts';
import { testSets } from './index.ts';
import { geneList, rankingScores } from './tests.ts';

const CAMERA = `gene_fit <- moderated(contrast)
z <- zscoreT(gene_fit$t[, "asked"], gene_fit$df.total, approx = TRUE, method = "hill")
camera_with <- function(correlation) cameraPR(z, sets, inter.gene.cor = correlation, sort = FALSE)
`;

/** Leaves `same`, `whiten`, `df` and `residuals`, which have 0 for a missing value. */
const RESIDUALS = `same <- if (is.null(subject)) diag(ncol(values)) else 1 * outer(subject, subject, "==")
related <- if (is.null(subject)) same else correlation * same + (1 - correlation) * diag(ncol(values))
whiten <- function(columns, kept = TRUE) {
  if (is.null(subject)) return(columns)
  with(eigen(related[kept, kept], symmetric = TRUE), vectors %*% (crossprod(vectors, columns) / sqrt(values)))
}
df <- nrow(design) - ncol(design)
residuals <- t(sapply(seq_len(nrow(values)), function(i) {
  kept <- !is.na(values[i, ])
  both <- whiten(cbind(values[i, ], design)[kept, ] * if (is.null(weights)) 1 else sqrt(weights[i, kept]), kept)
  fit <- lm.fit(both[, -1], both[, 1])
  replace(numeric(ncol(values)), kept, fit$residuals * sqrt(df / max(fit$df.residual, 1)))
}))
`;

const CHECKED = `${CAMERA}${RESIDUALS}
# Each set's mean, less that of all genes, in moderated standard deviations: its effect, and then its residuals.
rows <- cbind(gene_fit$coefficients[, "asked"] / gene_fit$stdev.unscaled[, "asked"], residuals) / sqrt(gene_fit$s2.post)
means <- t(sapply(sets, function(set) colMeans(rows[set, , drop = FALSE])) - colMeans(rows))
variance <- rowSums(means[, -1, drop = FALSE]^2) / df

# With subjects, the variances between and within them are mixed as the contrast mixes them.
between <- same / rowSums(same)
decomposed <- qr(whiten(design * if (is.null(samples[["weight"]])) 1 else sqrt(sample_weights)))
basis <- qr.Q(decomposed)
strata <- sum(diag(between)) - sum(basis * (between %*% basis))
strata <- c(strata, df - strata)
if (!is.null(subject) && all(strata >= 0.5)) {
  influence <- basis[, ncol(basis)]
  share <- sum(influence * (between %*% influence))
  explained <- rowSums((means[, -1, drop = FALSE] %*% between)^2)
  parts <- cbind(share * explained / strata[1], (1 - share) * (df * variance - explained) / strata[2])
  variance <- rowSums(parts)
  df <- variance^2 / c(parts^2 %*% (1 / strata))
}

result <- camera_with(0.01)
t <- ifelse(result$Direction == "Up", 1, -1) * means[, 1] / sqrt(pmax(variance, 1 / lengths(sets) - 1 / nrow(values)))
result$PValue <- pmax(result$PValue, pmin(1, 2 * pt(-t, df)))
`;

const ESTIMATED = `result <- camera(values, sets, design, weights = weights, inter.gene.cor = NA, sort = FALSE)
`;

const FRY = `# fry's p-values move a little with the order of the samples and of the design's columns.
result <- if (is.null(subject)) fry(values, sets, design, weights = weights, sort = "none") else
  fry(values, sets, design, weights = weights, block = subject, correlation = correlation, sort = "none")
`;

const GSEA = `# R draws other random sets, and fewer, so these p-values agree only to within sampling error.
ranked <- order(-background$value)
sizes <- abs(background$value[ranked])
enrichment <- function(places) {
  places <- sort(places)
  gains <- sizes[places] / sum(sizes[places])
  after <- cumsum(gains) - (places - seq_along(places)) / (length(sizes) - length(places))
  if (isTRUE(max(after) >= -min(after - gains))) max(after) else min(after - gains)
}
es <- sapply(sets, function(set) enrichment(match(set, ranked)))
set.seed(1)
random <- sapply(unique(lengths(sets)), function(size) replicate(1000, enrichment(sample.int(length(sizes), size))))
ratios <- t(random)[match(lengths(sets), unique(lengths(sets))), , drop = FALSE] / es
result <- data.frame(Direction = ifelse(es < 0, "Down", "Up"), es = es,
                     PValue = (1 + rowSums(ratios >= 1, na.rm = TRUE)) / (1 + rowSums(ratios > 0, na.rm = TRUE)))
`;

const ORA = `tail_of <- function(listed) {
  sapply(sets, function(set) phyper(sum(listed[set]) - 1, sum(listed), sum(!listed), length(set), lower.tail = FALSE))
}
p <- cbind(tail_of(background$value > 0), tail_of(background$value < 0))
stronger <- cbind(seq_along(sets), 1 + (p[, 2] < p[, 1]))
result <- data.frame(Direction = c("Up", "Down")[stronger[, 2]], PValue = p[stronger],
                     both = matrix(p.adjust(p, "BH"), ncol = 2)[stronger])
`;

const SSGSEA = `# The scores of GSVA's ssGSEA, but for its scale, which changes no test.
values <- matrix(nrow = length(sets), apply(values, 2, function(sample) {
  ranks <- floor(rank(sample, na.last = "keep"))
  n <- sum(!is.na(ranks))
  heights <- n + 1 - rank(-ranks, ties.method = "first", na.last = "keep")
  sapply(sets, function(set) {
    set <- set[!is.na(ranks[set])]
    weighted.mean(heights[set], ranks[set]^0.25) - (n * (n + 1) / 2 - sum(heights[set])) / (n - length(set))
  })
}))
weights <- if (!is.null(samples[["weight"]])) matrix(sample_weights, nrow(values), ncol(values), byrow = TRUE)
if (!is.null(subject)) correlation <- duplicateCorrelation(values, design, block = subject, weights = weights)$consensus
set_fit <- moderated(contrast)
result <- data.frame(Direction = ifelse(set_fit$t[, "asked"] < 0, "Down", "Up"), PValue = set_fit$p.value[, "asked"])
`;

function script({ comparison, settings, design }: Analysis): string {
  const { test, geneCorrelation } = settings.sets;
  const tests: Record<SetTestId, string> = {
    checked: CHECKED,
    camera: geneCorrelation === 'estimate' ? ESTIMATED : `${CAMERA}result <- camera_with(${geneCorrelation})\n`,
    fry: FRY,
    gsea: GSEA,
    ora: ORA,
    ssgsea: SSGSEA,
  };
  return `# Reproduces foldrank's test of gene sets, under the model of analysis.R. Run: Rscript sets.R
source("analysis.R")

# The rows of values.tsv that are the background, and each set's places among those.
background <- read.delim("background.tsv")
listed <- read.delim("sets.tsv", colClasses = "character", na.strings = character(), encoding = "UTF-8")
sets <- setNames(lapply(strsplit(listed$genes, " "), as.integer), seq_len(nrow(listed)))
values <- values[background$row, ]
if (!is.null(weights)) weights <- weights[background$row, ]
${design.weights ? `sample_weights <- c(${design.weights.join(', ')})[used]\n` : ''}${test === 'ssgsea' ? '' : 'robust <- FALSE\n'}
contrast <- questions[[${1 + comparison.questions.indexOf(comparison.asked)}]]$contrasts[1, ]
pivot <- which.max(contrast)
asked <- groups[, pivot] / contrast[pivot]
design <- cbind(independent(cbind(1, others, groups[, -pivot, drop = FALSE] - outer(asked, contrast[-pivot]))), asked)

${tests[test]}
result <- data.frame(set = listed$set, size = lengths(sets), direction = tolower(result$Direction), p = result$PValue,
                     fdr = ${test === 'ora' ? 'result$both' : 'p.adjust(result$PValue, "BH")'}${test === 'gsea' ? ', es = result$es' : ''})
write.table(result[order(result$p), ], "limma-sets.tsv", sep = "\\t", row.names = FALSE, qmethod = "double",
            fileEncoding = "UTF-8")
message("Wrote limma-sets.tsv")
`;
}

export async function setsScriptFiles(analysis: Analysis, task: Task = {}): Promise<Record<string, string>> {
  if (analysis.comparison.survival) return {};
  const { sets, names, test } = await testSets(analysis, task);
  const { features, starts, members } = sets;
  const byRow =
    test === 'gsea'
      ? await rankingScores(analysis, task)
      : test === 'ora' && (await geneList(analysis, sets, task)).listed;
  const text = (...columns: Table['columns']) => delimitedText(analysis.core, { columns }, { format: 'tsv' });
  const genesOf = (set: number): string =>
    members
      .subarray(starts[set], starts[set + 1])
      .map((gene) => gene + 1)
      .join(' ');
  return {
    'sets.R': script(analysis),
    'sets.tsv': await text(
      { name: 'set', values: names },
      { name: 'genes', values: names.map((_, set) => genesOf(set)) },
    ),
    'background.tsv': await text(
      { name: 'row', values: features.map((row) => row + 1) },
      ...(byRow ? [{ name: 'value', values: Float64Array.from(features, (row) => byRow[row] ?? 0) }] : []),
    ),
  };
}
