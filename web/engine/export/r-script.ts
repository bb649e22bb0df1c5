// An R script that fits the same model with limma, so that the moderated t can be checked independently.

import { zipSync } from 'fflate';
import type { Analysis } from '../analysis/analysis.ts';
import type { Task } from '../base/task.ts';
import { VERSION } from '../base/version.ts';
import { hasSeveral } from './comparisons.ts';
import { countScriptFiles } from './r-counts.ts';
import { modelInR, valuesInR } from './r-model.ts';
import { preparationScriptFiles } from './r-preparation.ts';
import { qualityScriptFiles } from './r-quality.ts';
import { survivalScript } from './r-survival.ts';
import { matrixFile } from './tables.ts';

const COUNTS = `counts <- edgeR::calcNormFactors(edgeR::DGEList(values))
logged <- call_with(voom, counts[, used], design, weights = weights, span = 0.5, adaptive.span = FALSE)
values <- logged$E
weights <- if (is.null(weights)) logged$weights else t(t(logged$weights) * weights)`;

const equalDepth = (depth: number): string => `counts <- edgeR::calcNormFactors(edgeR::DGEList(values))
sizes <- with(counts$samples, lib.size * norm.factors)[used]
counts <- values[, used]
# The groups' libraries are far apart in size, which would bias voom's logarithms. Each count becomes the harmonic
# number that it would have, on average, were its library thinned to this depth.
depth <- ${depth}
equalised <- function(sizes) sapply(seq_along(sizes), function(j) {
  kept <- min(1, depth / sizes[j])
  k <- seq_len(32 / kept)
  low <- c(0, cumsum((1 - (1 - kept)^k) / k))[round(counts[, j]) + 1] + digamma(1)
  ifelse(is.na(low), digamma(round(counts[, j]) + 1) + log(kept), low) / log(2) - log2(kept * sizes[j] / 1e6)
})
# TMM leaves out counts of 0, and so overstates a shallow library. Well-counted features have none.
rate <- colMeans(t(counts) / sizes)
top <- equalised(sizes)[rate >= quantile(rate, 0.75), , drop = FALSE]
sizes <- sizes * 2^apply(top - rowMeans(top), 2, mean, trim = 0.1)
values <- equalised(sizes)
rate <- colMeans(t(counts) / sizes)
counting <- 1 / outer(rate, sizes)
excess <- (log(2) * lmFit(values, design, weights = weights)$sigma)^2 - rowMeans(counting)
dispersion <- max(0.001, median(excess[rate >= quantile(rate, 0.75)]), na.rm = TRUE)
precision <- (log(2) / expm1(-rate * depth))^2 / (counting + dispersion)
precision[rate == 0, ] <- 1
# Harmonic numbers flatten at low counts. Stretching each feature's values restores its fold change, and changes no p-value.
group_rates <- rowsum(t(counts) / sizes, samples$group) / c(rowsum(rep(1, length(sizes)), samples$group))
slope <- ifelse(rate > 0, -expm1(-depth * apply(group_rates, 2, function(rates) mean(sort(rates, TRUE)[1:2]))), 1)
values <- rowMeans(values) + (values - rowMeans(values)) / slope
precision <- precision * slope^2
weights <- if (is.null(weights)) precision else t(t(precision) * weights)`;

const LOGGED = `values <- values[, used]
if (!is.null(weights)) weights <- matrix(weights, nrow(values), ncol(values), byrow = TRUE)`;

const CONSENSUS = `correlation <- duplicateCorrelation(values, design, block = subject, weights = weights)$consensus.correlation
if (is.na(correlation)) correlation <- 0`;

const subjects = (
  correlation: number | undefined,
): string => `${correlation === undefined ? CONSENSUS : `correlation <- ${correlation}`}
fit_under <- function(design) lmFit(values, design, weights = weights, block = subject, correlation = correlation)`;

const BETWEEN_SUBJECTS = `
# The question is between whole subjects, so each feature's variance is taken from the subjects' means alone.
pooled_fit_under <- fit_under
fit_under <- function(design) {
  fit <- pooled_fit_under(design)
  scaled <- (values - replace(fit$coefficients, is.na(fit$coefficients), 0) %*% t(design)) * sqrt(if (is.null(weights)) 1 else weights)
  runs <- rowsum(t(1 * !is.na(scaled)), subject)
  squares <- colSums(rowsum(t(scaled), subject, na.rm = TRUE)^2 / (runs * (1 + (runs - 1) * correlation)), na.rm = TRUE)
  df <- qr(cbind(outer(subject, unique(subject), "=="), design))$rank - qr(design)$rank
  fit$df.residual <- pmax(0, df - colSums(runs == 0))
  fit$sigma <- ifelse(fit$df.residual > 0, sqrt(squares / fit$df.residual), NA)
  fit
}`;

const INDEPENDENT = 'fit_under <- function(design) lmFit(values, design, weights = weights)';

const ONE_CONTRAST = `# The contrast is made the last coefficient. Unlike contrasts.fit, that is exact with weights and missing values, and
# leaves it NA when a feature's values cannot estimate it.
moderated <- function(contrast) {
  pivot <- which.max(contrast)
  asked <- groups[, pivot] / contrast[pivot]
  rest <- independent(cbind(groups[, -pivot, drop = FALSE] - outer(asked, contrast[-pivot]), others))
  fit <- fit_under(cbind(rest, asked = asked))
  fit$squares <- ifelse(fit$df.residual > 0, fit$df.residual * fit$sigma^2, 0)
  fit$df <- fit$df.residual
  # A variance of 0 comes of a floor or of rounding, so it counts as no variance at all.
  flat <- which(fit$sigma < 1e-11 & !count_constant)
  fit$coefficients[flat, ] <- round(fit$coefficients[flat, ], 11)
  fit$sigma[flat] <- NA
  fit$df.residual[flat] <- 0
  fit$constant <- flat[fit$coefficients[flat, "asked"] %in% 0]
  call_with(eBayes, fit, robust = robust, legacy = TRUE)
}
adjusted <- function(p, constant) replace(p.adjust(replace(p, constant, NA), "BH"), constant, p[constant])

one <- function(contrasts) {
  fit <- moderated(contrasts[1, ])
  top <- topTable(fit, coef = "asked", number = Inf, sort.by = "none", confint = TRUE)
  data.frame(log2fc = top$logFC, modt_score = top$t, modt_p = top$P.Value, modt_fdr = adjusted(top$P.Value, fit$constant),
             modt_low = top$CI.L, modt_high = top$CI.R, modt_b = top$B)
}
`;

const SEVERAL_CONTRASTS = `
# Several contrasts together: the moderated F, from the model in which all are 0, beside the largest of them.
joint <- function(contrasts) {
  fits <- lapply(seq_len(nrow(contrasts)), function(k) moderated(contrasts[k, ]))
  changes <- sapply(fits, function(fit) fit$coefficients[, "asked"])
  fit <- fits[[1]]
  unasked <- qr.Q(qr(t(contrasts)), complete = TRUE)[, -seq_len(nrow(contrasts)), drop = FALSE]
  without <- fit_under(independent(cbind(groups %*% unasked, others)))
  df <- without$df.residual - fit$df
  f <- pmax(ifelse(without$df.residual > 0, without$df.residual * without$sigma^2, 0) - fit$squares, 0) / df / fit$s2.post
  f[df == 0] <- NA
  p <- pf(f, df, fit$df.residual + fit$df.prior, lower.tail = FALSE)
  data.frame(log2fc = apply(changes, 1, function(change) change[which.max(abs(change))][1]), modt_score = f, modt_p = p,
             modt_fdr = adjusted(p, fit$constant), modt_low = NA, modt_high = NA, modt_b = NA)
}
`;

function script(analysis: Analysis): string {
  const { comparison, design, prepared, settings } = analysis;
  const hasJoint = comparison.questions.some(({ contrasts }) => contrasts.length > 1);
  return `# Reproduces the moderated t of foldrank ${VERSION} with limma${prepared.counts ? ' and edgeR' : ''}.
# In the folder that holds values.tsv, run: Rscript analysis.R
library(limma)

${valuesInR(analysis)}
${modelInR(analysis)}
# Later versions of limma have other defaults; this passes only the arguments that the installed one knows.
call_with <- function(f, ...) {
  arguments <- list(...)
  do.call(f, arguments[names(arguments) %in% c("", names(formals(f)))])
}
${analysis.fitted.depth ? equalDepth(analysis.fitted.depth) : prepared.counts ? COUNTS : LOGGED}
${design.subject ? subjects(comparison.correlation) : INDEPENDENT}${design.betweenSubjects ? BETWEEN_SUBJECTS : ''}
robust <- ${settings.options.robust ? 'TRUE' : 'FALSE'}
count_constant <- ${settings.options.countConstant ? 'TRUE' : 'FALSE'}

${ONE_CONTRAST}${hasJoint ? SEVERAL_CONTRASTS : ''}
results <- lapply(questions, function(question) {
  result <- data.frame(id = table[[1]], ${hasJoint ? '(if (nrow(question$contrasts) > 1) joint else one)' : 'one'}(question$contrasts))
  ${hasSeveral(analysis) ? 'cbind(comparison = question$name, result)' : 'result'}[order(-abs(result$modt_score)), ]
})
results <- do.call(rbind, results)
${comparison.questions.every(({ contrasts }) => contrasts.length > 1) ? 'results$modt_low <- results$modt_high <- results$modt_b <- NULL\n' : ''}write.table(results, "limma.tsv", sep = "\\t", row.names = FALSE, qmethod = "double", fileEncoding = "UTF-8")
message("Wrote limma.tsv")
`;
}

/** A zip of the scripts that apply and values.tsv: the prepared log2 values, or for sequencing the filtered counts. */
export async function rScriptArchive(
  analysis: Analysis,
  task: Task = {},
  more: Record<string, string> = {},
): Promise<Blob> {
  const { survival } = analysis.comparison;
  const files = {
    'analysis.R': (survival ? survivalScript : script)(analysis),
    'values.tsv': await matrixFile(analysis, survival ? 'log2' : 'counts', task),
    ...(await preparationScriptFiles(analysis, task)),
    ...(await qualityScriptFiles(analysis)),
    ...countScriptFiles(analysis),
    ...more,
  };
  const entries: Record<string, Uint8Array> = {};
  for (const [name, content] of Object.entries(files))
    entries[name] = new Uint8Array(await new Blob([content]).arrayBuffer());
  return new Blob([zipSync(entries, { level: 1 })], { type: 'application/zip' });
}
